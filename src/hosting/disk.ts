import { existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";

/** Docker and Podman leave a file. Hosts that run an image in some other way set a variable. */
const CONTAINER_FILES = ["/.dockerenv", "/run/.containerenv"];
const CONTAINER_VARIABLES = ["FLY_APP_NAME", "RAILWAY_SERVICE_ID", "KUBERNETES_SERVICE_HOST", "DYNO"];

/** The SQLite file that `DATABASE_URL` names, if it names one. */
export function sqliteFile(url: string): string | undefined {
  return /^postgres(ql)?:\/\//.test(url) || url === ":memory:" ? undefined : resolve(url);
}

/** A container's own files go when it is replaced. A volume that lasts is mounted from another device. */
export function diskWarning(url: string, variables = process.env, root = "/"): string | undefined {
  const file = sqliteFile(url);
  const inContainer = CONTAINER_FILES.some(existsSync) || CONTAINER_VARIABLES.some((name) => variables[name]);
  if (!file || !inContainer) return undefined;
  const folder = dirname(file);
  if (statSync(folder, { throwIfNoEntry: false })?.dev !== statSync(root).dev) return undefined;
  return `THE RECORD WILL BE LOST when this container is replaced, as it is at every update: ${file} is on no lasting disk. Mount a volume at ${folder}, or set DATABASE_URL to a PostgreSQL database.`;
}
