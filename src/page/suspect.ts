import { z } from "zod";
import { KIND_NAMES } from "../cards/entry.ts";
import { matchup } from "../cards/forces.ts";
import { capitalised, quoted, shortened } from "../engine/words.ts";
import { type Flaw, TooOld } from "../log/check/flaw.ts";
import { BadParts } from "../log/check/parts.ts";
import { entrySchema } from "../log/entry.ts";
import { type Part, readExport } from "../log/export-reader.ts";

/** Which battle or entry failed the check. Its names come from the failed log, so they may be false too. */
export interface Suspect {
  /** 0 if the entry is of no battle. */
  battle: number;
  /** "Battle #12 (Tarn v Vey)" */
  label: string;
}

const names = z.array(z.string());
const opening = z.object({
  start: z.object({ names: z.object({ attacker: names, defender: names }), title: z.string().optional() }),
});

/** Reads the export again, up to the flaw. */
export async function suspectOf(flaw: Flaw, parts: readonly Part[]): Promise<Suspect | undefined> {
  if (flaw instanceof TooOld || flaw instanceof BadParts) return undefined;
  const labels: string[] = [];
  const nameOf = (battle: number): string => `#${battle}${labels[battle] ? ` (${labels[battle]})` : ""}`;
  let due = 0;
  for await (const line of readExport(parts)) {
    const entry = entrySchema.safeParse(line).data;
    const after = labels.length > 1 ? `, after battle ${nameOf(labels.length - 1)}` : "";
    if (entry?.seq !== due) return { battle: 0, label: `The record${after || " at its start"}` };
    const { battle, kind, body } = entry;
    if (battle === Math.max(labels.length, 1)) labels[battle] = labelIn(body);
    if (due++ < flaw.seq) continue;
    if (battle === 0) return { battle, label: `${capitalised(KIND_NAMES[kind])}${after}` };
    return { battle, label: `Battle ${nameOf(battle)}${kind === "step" ? "" : `: ${KIND_NAMES[kind]}`}` };
  }
  return undefined;
}

function labelIn(body: string | null): string {
  try {
    const { title, names } = opening.parse(JSON.parse(body ?? "")).start;
    return shortened([title && quoted(title), matchup(names)].filter(Boolean).join(", "), 200);
  } catch {
    return "";
  }
}
