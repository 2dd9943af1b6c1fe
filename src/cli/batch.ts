import { once } from "node:events";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { z } from "zod";
import { practise, withDraft } from "../commands/practice.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { Refusal } from "../engine/refusal.ts";
import { textOf } from "../log/export-reader.ts";
import { jsonOf } from "./terminal.ts";
import { webStream } from "./web-stream.ts";

const requestSchema = z.object({
  command: z.string().transform((command) => command.trim().replace(/^\//, "").replace(/\s+/g, " ")),
  rulebook: z.string().optional(),
  options: z.record(z.string(), z.unknown()).default({}),
  settings: z.record(z.string(), z.union([z.string(), z.number().transform(String)])).optional(),
  answers: z.array(z.string()).optional(),
  dice: z.array(z.number()).optional(),
  seed: z.string().optional(),
});

function parseRequest(line: string): z.output<typeof requestSchema> {
  if (line.includes("\ufffd")) throw new Refusal("That line has a letter that cannot be read. Save the file as UTF-8.");
  try {
    return requestSchema.parse(JSON.parse(line.trim()));
  } catch (error) {
    if (!(error instanceof z.ZodError))
      throw new Refusal("That line is not JSON. Each line must be one whole request.");
    throw new Refusal(error.issues.map(({ path, message }) => `${path.join(".") || "request"}: ${message}`).join("; "));
  }
}

async function answerRequest(catalogue: Catalogue, line: string): Promise<Record<string, unknown>> {
  try {
    const { rulebook, ...practice } = parseRequest(line);
    return jsonOf(await practise(rulebook === undefined ? catalogue : withDraft(catalogue, rulebook), practice));
  } catch (error) {
    if (error instanceof Refusal) return { ok: false, error: error.message };
    throw error;
  }
}

export async function runBatch(catalogue: Catalogue): Promise<void> {
  const text = textOf({ name: "standard input", stream: () => webStream(process.stdin) });
  for await (const line of createInterface({ input: Readable.from(text) })) {
    if (line.trim() === "") continue;
    if (!process.stdout.write(`${JSON.stringify(await answerRequest(catalogue, line))}\n`))
      await once(process.stdout, "drain");
  }
}
