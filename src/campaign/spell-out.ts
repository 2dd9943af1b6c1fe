import { z } from "zod";
import type { Assent } from "../engine/refusal.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Battle, Options } from "../engine/ruleset.ts";
import type { Party } from "../engine/sides.ts";
import { parseParty } from "../reading/contingent.ts";
import { figuresIn } from "../reading/count.ts";
import { MAX_NATIONS } from "../reading/force.ts";
import { optionsOf } from "../reading/input.ts";
import { unfinishedOf } from "../store/ledger/engagements.ts";
import { hasNations } from "../store/ledger/nations.ts";
import type { Records } from "../store/schema.ts";
import { readinessOf } from "./free.ts";
import { spelt } from "./identify.ts";
import { loadRoster, whoIs, whoIsLike } from "./roster.ts";

const NOTES = /\[[^[\]]*\]\s*$/;
const read = z.array(z.custom<Party>());

/**
 * Gives a count to each name in a force that has none: all that the army holds, or all that the nation has in no army.
 * The options named in `armiesOnly` are left as they are unless they name an army.
 */
export async function spellOut(
  records: Records,
  { ruleset, action }: Pick<Battle, "ruleset" | "action">,
  options: Options,
  assent: Assent,
  armiesOnly: readonly string[] = [],
): Promise<Options> {
  const speltOut = { ...options };
  for (const option of optionsOf(action.input)) {
    const typed = options[option.name];
    const parse = (text: string): Party[] | undefined =>
      read.safeParse(z.safeParse(action.input.shape[option.name], text).data).data;
    if (!option.draws || typeof typed !== "string" || parse(typed) || !(await hasNations(records))) continue;

    const pieces = typed.split(/[;；\n]/).filter((piece) => piece.trim() !== "");
    if (pieces.length > MAX_NATIONS) continue;
    const names = pieces.flatMap((piece) => (parse(piece) ? [] : (nameIn(piece) ?? [])));
    const roster = await loadRoster(records, names, ruleset);
    const unfinished = await unfinishedOf(
      records,
      roster.nations.map(({ id }) => id),
    );
    const whole = (piece: string): Party[] | undefined => {
      const party = nameIn(piece);
      const holder =
        party &&
        (whoIs(party, roster, assent) ?? (hasFigure(party) ? undefined : whoIsLike(party, [], roster, assent)));
      if (!holder || (!holder.army && armiesOnly.includes(option.name) && pieces.length === 1)) return undefined;
      const notes = NOTES.exec(piece)?.[0];
      const [noted] = notes ? (parse(`Notes: 1 ${notes}`) ?? []) : [{}];
      const { free } = readinessOf(holder, roster.armies, unfinished);
      return noted && [spelt({ option, party: { ...noted, ...party, all: true } }, holder, free)];
    };
    const force = pieces.map((piece) => parse(piece) ?? whole(piece));
    // Whatever is still unread is the parser's to explain.
    if (force.every((parties) => parties !== undefined)) speltOut[option.name] = force.flat();
  }
  return speltOut;
}

/** A mistyped count must not be offered as a slip in a name, which would send everyone. */
function hasFigure({ name }: Party): boolean {
  return figuresIn(name).length > 0;
}

function nameIn(piece: string): Party | undefined {
  try {
    return parseParty(piece.replace(NOTES, "").replace(/:\s*$/, ""));
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
