import { pack } from "../../src/commands/log/parts.ts";
import { jsonLines } from "./forge.ts";

/** A log as `/log export` sends it where a file may have `limit` bytes. */
export async function partsOf(log, limit) {
  const { files } = await pack("umpire-900", "jsonl", () => log.map((entry) => jsonLines([entry])), limit);
  const parts = [];
  for await (const file of files) parts.push(file);
  return parts;
}
