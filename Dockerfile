FROM node:24-slim
WORKDIR /app
COPY . .
RUN npm ci --omit=dev && npm cache clean --force
# A copy that came through Windows may have CRLF line ends, which sh cannot run.
RUN tr -d '\r' < deploy/docker-entry.sh > /usr/local/bin/umpire && chmod 755 /usr/local/bin/umpire

# Mount a volume at /data. It is not declared here, because Railway refuses an image that declares one.
ENV DATABASE_URL=/data/umpire.db
WORKDIR /data
RUN chown node:node /data
ENTRYPOINT ["umpire"]
CMD ["start"]
