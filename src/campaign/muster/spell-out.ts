import { z } from "zod";
import { type Confirmations, Refusal } from "../../engine/refusal.ts";
import type { Battle, Options } from "../../engine/ruleset.ts";
import type { Party } from "../../engine/sides.ts";
import { attempt } from "../../reading/attempt.ts";
import { figuresIn } from "../../reading/count.ts";
import { parseParty } from "../../reading/forces/contingent.ts";
import { MAX_NATIONS, withNamesQuoted } from "../../reading/forces/force.ts";
import { isAlly, isNoNation } from "../../reading/forces/likely-names.ts";
import { optionsOf } from "../../reading/input.ts";
import { partyList } from "../../reading/party-list.ts";
import { unfinishedOf } from "../engagements.ts";
import { readinessOf } from "../free.ts";
import type { Game } from "../game.ts";
import { hasNations } from "../nations.ts";
import { spelt } from "./identify.ts";
import { armiesCalled, type Holder, type Roster, rosterOf, whoIs, whoIsLike } from "./roster.ts";

const NOTES = /\[[^[\]]*\]\s*$/;
// These part two allies only where both are on the ledger, since names contain them too.
const JOINERS = /(?:(?<!\d)[,，]|[,，](?!\d)|[&+])(?![^[]*\])|\sand\s/i;

/** Reads a force, or a piece of one, as the option itself does. */
type Parse = (text: string) => Party[] | undefined;

/**
 * Gives a count to each name in a force that has none: all that the army holds, or all that the nation has in no army.
 * An option named in `armiesOnly` is left as it is unless it names an army.
 */
export function spellOut(
  game: Game,
  { ruleset, action }: Pick<Battle, "ruleset" | "action">,
  options: Options,
  confirmations: Confirmations,
  armiesOnly: readonly string[] = [],
): Options {
  const speltOut = { ...options };
  for (const option of optionsOf(action.input)) {
    const typed = options[option.name];
    const parse: Parse = (text) => partyList.safeParse(z.safeParse(action.input.shape[option.name], text).data).data;
    if (!option.draws || typeof typed !== "string" || parse(typed) || !hasNations(game)) continue;

    const roster = rosterOf(game, ruleset);
    const isRegistered = (name: string): boolean =>
      Boolean(roster.directory.called(name) ?? armiesCalled(name, roster)[0]);
    const quoted = withNamesQuoted(typed, isRegistered);
    if (parse(quoted)) {
      speltOut[option.name] = quoted;
      continue;
    }
    const pieces = quoted.split(/[;；\n]/).filter((piece) => piece.trim() !== "");
    if (pieces.length > MAX_NATIONS) continue;
    const force = forceIn(pieces, parse, roster, confirmations);
    // Whatever is still unread is the parser's to explain.
    if (!force?.some(({ holder }) => holder)) continue;
    // Read on its own, "Total 50k" or "leaving 300" would pass for an ally.
    const strangers = force.filter(({ party, holder }) => !holder && !isRegistered(party.name));
    if (strangers.some(({ party }) => isNoNation(party.name) || !isAlly(party, force[0]?.party ?? party, false)))
      continue;
    if (armiesOnly.includes(option.name) && force.every(({ holder }) => holder && !holder.army)) continue;

    const unfinished = unfinishedOf(
      game,
      force.flatMap(({ holder }) => holder?.nation.id ?? []),
    );
    speltOut[option.name] = force.map(({ party, holder }) =>
      holder ? spelt({ option, party }, holder, readinessOf(holder, roster.armies, unfinished).free) : party,
    );
  }
  return speltOut;
}

/** A party with its count, or one that stands for all that its `holder` has. */
interface Ally {
  party: Party;
  holder?: Holder;
}

/** It stops at the first piece that cannot be read, since each such piece is compared with the whole ledger. */
function forceIn(pieces: string[], parse: Parse, roster: Roster, confirmations: Confirmations): Ally[] | undefined {
  const force: Ally[] = [];
  for (const piece of pieces) {
    const allies = alliesIn(piece, parse, roster, confirmations);
    if (!allies) return undefined;
    force.push(...allies);
  }
  return force;
}

function alliesIn(piece: string, parse: Parse, roster: Roster, confirmations: Confirmations): Ally[] | undefined {
  const sure = (text: string): Ally[] | undefined => {
    const party = partyIn(text, parse);
    const holder = party && whoIs(party, roster, confirmations);
    return holder ? [{ party, holder }] : parse(text)?.map((counted) => ({ party: counted }));
  };
  const whole = sure(piece);
  if (whole) return whole;
  const several = piece
    .split(JOINERS)
    .slice(0, MAX_NATIONS + 1)
    .map(sure);
  if (several.every((read) => read !== undefined)) return several.flat();

  // A mistyped count must not be offered as a slip in a name, which would send everyone.
  const party = partyIn(piece, parse);
  const holder = party && figuresIn(party.name).length === 0 && whoIsLike(party, [], roster, confirmations);
  return holder ? [{ party, holder }] : undefined;
}

/** A name with no count, and any notes after it. */
function partyIn(piece: string, parse: Parse): Party | undefined {
  const notes = NOTES.exec(piece)?.[0];
  const [noted] = notes ? (parse(`Notes: 1 ${notes}`) ?? []) : [{}];
  const party = attempt(() => parseParty(piece.replace(NOTES, "").replace(/:\s*$/, "")));
  return !noted || party instanceof Refusal ? undefined : { ...noted, ...party, all: true };
}
