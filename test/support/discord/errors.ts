const ERRORS = {
  401: [401, "401: Unauthorized"],
  404: [404, "404: Not Found"],
  429: [429, "You are being rate limited."],
  500: [500, "500: Internal Server Error"],
  10003: [404, "Unknown Channel"],
  10004: [404, "Unknown Guild"],
  10007: [404, "Unknown Member"],
  10008: [404, "Unknown Message"],
  10015: [404, "Unknown Webhook"],
  10062: [404, "Unknown interaction"],
  30034: [400, "Max number of daily application command creates has been reached (200)"],
  40005: [413, "Request entity too large"],
  40060: [400, "Interaction has already been acknowledged."],
  50001: [403, "Missing Access"],
  50006: [400, "Cannot send an empty message"],
  50013: [403, "Missing Permissions"],
  50035: [400, "Invalid Form Body"],
  50083: [400, "Thread is archived"],
  50109: [400, "The request body contains invalid JSON."],
  200000: [400, "Message was blocked by automatic moderation"],
} as const;

/** One of Discord's JSON error codes, or an HTTP status where it has none. */
export type ErrorCode = keyof typeof ERRORS;

export class DiscordError extends Error {
  readonly code: ErrorCode;
  readonly status: number;

  constructor(code: ErrorCode, detail?: string) {
    const [status, message] = ERRORS[code];
    super(detail ? `${message}: ${detail}` : message);
    this.code = code;
    this.status = status;
  }

  toJSON() {
    return { code: this.code === this.status ? 0 : this.code, message: this.message };
  }
}

export function refuse(code: ErrorCode, detail?: string): never {
  throw new DiscordError(code, detail);
}
