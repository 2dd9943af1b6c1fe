import { createReadStream } from "node:fs";
import { access, constants, stat } from "node:fs/promises";
import { basename } from "node:path";
import { plainLine, writeCard } from "../cards/layout/plain.ts";
import type { Card } from "../cards/message.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { Refusal } from "../engine/refusal.ts";
import { grouped } from "../engine/words.ts";
import { type Checked, checkExport } from "../log/check/export.ts";
import { TooOld } from "../log/check/flaw.ts";
import { Flaw } from "../log/check/index.ts";
import { BadParts } from "../log/check/parts.ts";
import { parseReference, proofCode } from "../log/code.ts";
import type { Part } from "../log/export-reader.ts";
import { foundMessages } from "../page/found.ts";
import { type Found, isSealed, lookUp } from "../page/look-up.ts";
import { rereading } from "../page/shelf.ts";
import { type Suspect, suspectOf } from "../page/suspect.ts";
import { flawCard, summaryCard, tooOldVerdict, unknownCard } from "../page/verdicts.ts";
import { webStream } from "./web-stream.ts";

interface Verdict {
  cards: Card[];
  data: { ok: boolean } & Record<string, unknown>;
}

/** `umpire verify --file`: checks an export with no bot and no database. Gives the exit code. */
export async function verifyFiles(
  paths: string[],
  catalogue: Catalogue,
  options: { code?: string; json?: boolean },
): Promise<number> {
  try {
    const { cards, data } = await verify(paths, catalogue, options.code);
    const text = options.json ? JSON.stringify(data) : cards.map((card) => inert(writeCard(card))).join("\n\n");
    process.stdout.write(`${text}\n`);
    return data.ok ? 0 : 1;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (options.json) process.stdout.write(`${JSON.stringify({ ok: false, error: error.message })}\n`);
    else process.stderr.write(`${error.message}\n`);
    return 1;
  }
}

async function verify(paths: readonly string[], catalogue: Catalogue, code: string | undefined): Promise<Verdict> {
  const reference = code === undefined ? undefined : parseReference(code);
  const parts = await Promise.all(paths.map(partAt));
  const summary = await checkWithProgress(parts, catalogue);
  if (summary instanceof Flaw) {
    const suspect = await suspectOf(summary, parts);
    return {
      cards: [flawCard(summary, suspect)],
      data: { ok: false, ...flawData(summary, suspect), seq: summary.seq },
    };
  }
  const card = summaryCard(summary);
  const data = { ok: true, ...summary, code: proofCode(summary.head) };
  if (!reference) return { cards: [card], data };

  const found = await lookUp(rereading(parts), reference);
  if (!found) {
    const unknown = unknownCard(reference, summary);
    const error = [`${unknown.title}.`, ...unknown.lead.map(plainLine)].join(" ");
    return { cards: [card, unknown], data: { ok: false, error } };
  }
  const cards = (await foundMessages(reference, found, catalogue)).flatMap(({ card, rules }) =>
    card ? { ...card, sections: [...(card.sections ?? []), ...(rules ? [rules] : [])] } : [],
  );
  return { cards: [card, ...cards], data: { ...data, found: foundData(found) } };
}

async function checkWithProgress(parts: readonly Part[], catalogue: Catalogue): Promise<Checked | Flaw> {
  const status = (text: string): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
  };
  try {
    return await checkExport(parts, catalogue, (entries) => status(`Checked ${grouped(entries)} entries…`));
  } catch (error) {
    if (error instanceof Flaw) return error;
    throw error;
  } finally {
    status("");
  }
}

function flawData(flaw: Flaw, suspect: Suspect | undefined): Record<string, unknown> {
  if (flaw instanceof TooOld) return { error: `${tooOldVerdict(flaw)} ${flaw.message}`, tooOld: true };
  if (flaw instanceof BadParts) return { error: `${flaw.verdict}. ${flaw.message}`, badParts: true };
  return { error: `Entry ${flaw.seq} fails. ${flaw.message}`, battle: suspect?.battle };
}

function foundData({ entry, battle }: Found): Record<string, unknown> {
  return {
    seq: entry.seq,
    code: proofCode(entry.hash),
    kind: entry.kind,
    battle: entry.battle,
    sealed: isSealed(battle),
    voided: battle.some(({ kind }) => kind === "void"),
    amended: battle.some(({ kind }) => kind === "amend"),
  };
}

async function partAt(path: string): Promise<Part> {
  const readable = await access(path, constants.R_OK).then(
    () => true,
    () => false,
  );
  if (!readable) throw new Refusal(`Cannot read ${path}. Check the path and its permissions.`);
  if (!(await stat(path)).isFile()) throw new Refusal(`${path} is not a file. Give each part with its own --file.`);
  return { name: basename(path), stream: () => webStream(createReadStream(path)) };
}

/** A log is a stranger's file, and a control character in it could redraw the verdict. */
function inert(text: string): string {
  return text.replace(/(?!\n)[\p{Cc}\p{Bidi_Control}]/gu, "");
}
