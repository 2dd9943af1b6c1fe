import { type Logger, pino } from "pino";
import type { Environment } from "../environment.ts";

/**
 * An error is logged by these four fields alone. Discord's carry the interaction's token and the request's body, and
 * the database's can carry a row with the pending secret.
 */
export function createLogger({ LOG_LEVEL, DISCORD_TOKEN }: Environment): Logger {
  const scrubbed = (text: string): string =>
    (DISCORD_TOKEN ? text.replaceAll(DISCORD_TOKEN, "[token]") : text)
      .replace(/\/(interactions|webhooks)\/\d+\/[^/\s]+/g, "/$1/[token]")
      .replace(/[0-9a-f]{64}/g, "[hash]");
  const err = (error: unknown): object =>
    error instanceof Error
      ? {
          type: error.name,
          code: "code" in error ? error.code : undefined,
          message: scrubbed(error.message),
          stack: scrubbed(error.stack ?? ""),
        }
      : { message: scrubbed(String(error)) };
  return pino({ level: LOG_LEVEL, base: undefined, timestamp: pino.stdTimeFunctions.isoTime, serializers: { err } });
}
