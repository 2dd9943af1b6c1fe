import { readFileSync, statSync } from "node:fs";
import { parse } from "dotenv";
import { z } from "zod";
import { Refusal } from "./engine/refusal.ts";
import { decodeText } from "./reading/decode.ts";
import { nearest } from "./reading/names.ts";

const whole = z
  .string()
  .regex(/^\d{1,6}$/, "must be a whole number")
  .transform(Number);

const schema = z
  .object({
    DISCORD_TOKEN: z
      .string()
      .transform((token) => token.replace(/^Bot\s+/i, ""))
      .pipe(z.string().regex(/^[!-~]+$/, "has a space or a stray character in it; copy it again"))
      .optional(),
    DISCORD_API_URL: z
      .url({ protocol: /^https?$/, error: "must be an http or https address" })
      .transform((url) => url.replace(/\/+$/, ""))
      .optional(),
    DATABASE_URL: z
      .string()
      .regex(/^(postgres(ql)?:\/\/|(?![a-z]{2,}:))/i, "must be a file path, or begin with postgres://")
      .regex(/^\P{Cc}*$/u, "has a line break in it; a Windows path needs single quotation marks, or none")
      .default("data/umpire.db"),
    BACKUPS_KEPT: whole.default(7),
    LOG_LEVEL: z
      .string()
      .toLowerCase()
      .pipe(
        z.enum(
          ["trace", "debug", "info", "warn", "error", "fatal", "silent"],
          "must be debug, info, warn, error or silent",
        ),
      )
      .default("info"),
    RATE_LIMIT_PER_MINUTE: whole.default(30),
    SHARD_COUNT: whole.pipe(z.number().min(1, "must be at least 1")).optional(),
    SHARD_IDS: z
      .string()
      .regex(/^\d+(\s*,\s*\d+)*$/, "must be a list of numbers, such as 0,1")
      .transform((list) => [...new Set(list.split(",").map(Number))])
      .optional(),
  })
  .refine(({ SHARD_IDS = [], SHARD_COUNT = 0 }) => SHARD_IDS.every((id) => id < SHARD_COUNT), {
    path: ["SHARD_IDS"],
    error: "needs SHARD_COUNT, and each id must be below it",
  });

export type Environment = z.output<typeof schema>;

const KNOWN = Object.keys(schema.shape);

function textOf(file: string): string {
  // Docker makes a folder of that name when it is told to mount a file that is not there.
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory() !== false) return "";
  return decodeText(readFileSync(file));
}

/** A line that sets nothing of Umpire's leaves a default in force, such as an empty database. */
function slipIn(line: string): string | undefined {
  const [name] = Object.keys(parse(line));
  if (!name) return /^\s*(#|$)/.test(line) ? undefined : "is not NAME=value, and is ignored.";
  if (KNOWN.includes(name)) return undefined;
  const [meant] = nearest(name, KNOWN);
  return `sets ${name}, which Umpire does not know.${meant ? ` Did you mean ${meant}?` : ""}`;
}

/** `docker --env-file` passes quotation marks on. Round a database's path they stay, being part of that file's name. */
function tidied(name: string, value = ""): string | undefined {
  const quoted = name === "DATABASE_URL" ? /^(["'])(postgres(?:ql)?:.*)\1$/ : /^(["'])(.*)\1$/;
  return value.trim().replace(quoted, "$2").trim() || undefined;
}

/** Real variables win over the file's, and an empty one counts as not set. Errors never quote a value: it may be secret. */
export function readEnvironment(variables = process.env, file = ".env", warn = console.warn): Environment {
  const text = textOf(file);
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const slip = slipIn(line);
    if (slip) warn(`Line ${index + 1} of .env ${slip}`);
  }
  const given = { ...parse(text), ...variables };
  const parsed = schema.safeParse(Object.fromEntries(KNOWN.map((name) => [name, tidied(name, given[name])])));
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`);
  throw new Refusal(`${problems.join("\n")}\nCorrect it in .env, or wherever you set it.`);
}

/** What `doctor` says of one part of a host's set-up. */
export interface Finding {
  ok: boolean;
  /** It works for now, but the host should act. */
  warning?: true;
  text: string;
}
