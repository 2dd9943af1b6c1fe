import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readEnvironment } from "../src/environment.ts";
import { openShell } from "./cli/run.ts";

function read(variables, saved?, warn = () => {}) {
  const file = join(openShell().folder, ".env");
  if (saved !== undefined) writeFileSync(file, saved);
  return readEnvironment(variables, file, warn);
}

test("nothing needs to be set", () => {
  expect(read({})).toEqual({
    DATABASE_URL: "data/umpire.db",
    BACKUPS_KEPT: 7,
    LOG_LEVEL: "info",
    RATE_LIMIT_PER_MINUTE: 30,
  });
});

test("a real variable wins over the file's, and an empty one gives the default", () => {
  expect(read({ LOG_LEVEL: "WARN" }, "LOG_LEVEL=debug\nDATABASE_URL=\nSHARD_COUNT=4\nSHARD_IDS=0, 3")).toMatchObject({
    LOG_LEVEL: "warn",
    DATABASE_URL: "data/umpire.db",
    SHARD_IDS: [0, 3],
  });
});

test.each([
  ["a byte order mark", "\ufeffDISCORD_TOKEN=a.b.c\r\n"],
  ["UTF-16", Buffer.from("\ufeffDISCORD_TOKEN=a.b.c\r\n", "utf16le")],
  ["quotes and spaces", 'DISCORD_TOKEN = " a.b.c "'],
  ["export and a comment", "# mine\nexport DISCORD_TOKEN=a.b.c # new"],
  ["a line of spaces", "LOG_LEVEL=warn\n  \nDISCORD_TOKEN=a.b.c"],
  ["stray words", "my settings\nDISCORD_TOKEN=a.b.c"],
  ["an old token commented out", "DISCORD_TOKEN=a.b.c\n  # DISCORD_TOKEN=x.y.z"],
  ["the Bot prefix", "DISCORD_TOKEN=Bot a.b.c"],
])("a .env file with %s is read", (_, saved) => {
  expect(read({}, saved).DISCORD_TOKEN).toBe("a.b.c");
});

test.each([
  ["DATABSE_URL=secret", "Line 2 of .env sets DATABSE_URL, which Umpire does not know. Did you mean DATABASE_URL?"],
  ["database_url=secret", "Line 2 of .env sets database_url, which Umpire does not know. Did you mean DATABASE_URL?"],
  ["PORT=80", "Line 2 of .env sets PORT, which Umpire does not know."],
  ["DATABASE_URL secret", "Line 2 of .env is not NAME=value, and is ignored."],
  ["DATABASE_URL:postgres://me:secret@db/a?b=c", "Line 2 of .env is not NAME=value, and is ignored."],
  ["postgres://me:secret@db/a?b=c", "Line 2 of .env is not NAME=value, and is ignored."],
])("%s is warned of, without its value", (line, warning) => {
  const warnings = [];
  read({ OTHER: "1" }, `# mine\r\n${line}\r\n\r\nLOG_LEVEL=warn`, (text) => warnings.push(text));
  expect(warnings).toEqual([warning]);
});

test("a colon and a space may stand for the equals sign", () => {
  expect(read({}, "DATABASE_URL: postgres://db/a").DATABASE_URL).toBe("postgres://db/a");
});

test("quotation marks that Docker passes on are taken off, unless they are already in a database file's name", () => {
  expect(read({ DISCORD_TOKEN: '"Bot a.b.c"', LOG_LEVEL: "'warn'", DATABASE_URL: '"postgres://db/a"' })).toMatchObject({
    DISCORD_TOKEN: "a.b.c",
    LOG_LEVEL: "warn",
    DATABASE_URL: "postgres://db/a",
  });
  expect(read({ DATABASE_URL: '"a.db"' }).DATABASE_URL).toBe('"a.db"');
});

test("a Windows path is read as it is typed, or refused", () => {
  expect(read({}, "DATABASE_URL=C:\\rp\\new.db").DATABASE_URL).toBe("C:\\rp\\new.db");
  expect(() => read({}, 'DATABASE_URL="C:\\rp\\new.db"')).toThrow("single quotation marks");
});

test("a folder named .env is passed over", () => {
  const file = join(openShell().folder, ".env");
  mkdirSync(file);
  expect(readEnvironment({ LOG_LEVEL: "warn" }, file).LOG_LEVEL).toBe("warn");
});

test.each([
  ["DISCORD_TOKEN", "top secret"],
  ["DATABASE_URL", "mysql://me:secret@127.0.0.1/db"],
  ["DISCORD_API_URL", "secret"],
  ["LOG_LEVEL", "secret"],
  ["RATE_LIMIT_PER_MINUTE", "-15"],
  ["SHARD_COUNT", "0"],
  ["SHARD_IDS", "7"],
])("a bad %s is refused by name, without its value", (name, value) => {
  expect(() => read({ [name]: value })).toThrow(name);
  expect(() => read({ [name]: value })).not.toThrow(value);
});
