#!/bin/sh
# The image's `umpire` command. Some hosts mount a volume as root's, so it is handed over before root is given up.
if [ "$(id -u)" = 0 ]; then
  chown -hR --from=root node:node /data
  exec setpriv --reuid=node --regid=node --clear-groups node /app/index.js "$@"
fi
exec node /app/index.js "$@"
