import { isDeepStrictEqual } from "node:util";
import type { Game } from "../campaign/game.ts";
import { concernsOf, type Fielded } from "../campaign/muster/concerns.ts";
import { type Mustered, muster } from "../campaign/muster/muster.ts";
import { meaning } from "../campaign/naming.ts";
import { commitmentsOf } from "../campaign/parts.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { isEmpty, NO_HOLDING, without } from "../engine/holding.ts";
import { type Confirmations, Refusal } from "../engine/refusal.ts";
import { type Battle, type Input, namesOf } from "../engine/ruleset.ts";
import { bothSides } from "../engine/sides.ts";
import { type Resolved, sameDice } from "../log/amendment.ts";
import type { Body, Signature } from "../log/events.ts";
import { battleOf, type History, isHidden, outcomeOf, setupOf } from "../log/history.ts";
import { explained, optionsOf, readInput, setUpBattle } from "../reading/input.ts";
import { nameKey, notAmong } from "../reading/names.ts";
import type { Actor } from "./actor.ts";
import { lineupFor } from "./begin.ts";
import { rollsOf } from "./long/packing.ts";
import { runSteps } from "./long/runs.ts";

const VOID_INSTEAD = "Use /log void, and roll it again in the open.";

export interface Retyping {
  option: string;
  value: string;
  reason: string;
}

/** The battle as it stands, if it is one that can be amended. */
export function amendable(history: History, catalogue: Catalogue): Resolved {
  const { number, steps, voided } = history;
  if (voided) throw new Refusal(`#${number} is void, so there is nothing to amend.`);
  if (isHidden(history))
    throw new Refusal(`#${number} is hidden, and corrections are made in the open. Use /log reveal first.`);
  const battle = battleOf(history, catalogue);
  if (battle.ruleset.plain) throw new Refusal(`Plain dice cannot be amended. ${VOID_INSTEAD}`);
  const outcome = outcomeOf(history);
  if (!outcome || steps.length > 1) {
    throw new Refusal(`#${number} takes more than one step, and its players chose by what they saw. ${VOID_INSTEAD}`);
  }
  return { battle, outcome };
}

/** The battle with one option retyped, and what the ledger has to say of it. */
function withOption(
  game: Game,
  history: History,
  battle: Battle,
  name: string,
  value: string,
  confirmations: Confirmations,
): Mustered {
  const { ruleset, action, settings } = battle;
  const options = optionsOf(action.input);
  const names = options.map((candidate) => candidate.name);
  const option = options.find((candidate) => candidate.name === name);
  if (!option) throw notAmong(names, name, "This battle has no such option.", "option");
  const cleared = !option.required && value.toLowerCase() === "none";
  const retyped = (input: Input): Battle =>
    setUpBattle(ruleset, action, readInput(action.input, { ...input, [name]: cleared ? undefined : value }), settings);
  // Whoever fought off the ledger has been asked about once.
  const accepted = [
    ...confirmations.accepted,
    ...bothSides(namesOf(battle)).map((name) => meaning(name, "unregistered")),
  ];
  const asThen = (form: Battle): Mustered => muster(game, form, { accepted }, { since: history.first.seq });
  const { declared } = history.start;
  if (declared)
    refuseKnockOn(asThen({ ...battle, input: action.input.parse(declared) }), asThen(retyped(declared)), name);

  const typed = retyped(battle.input);
  const mustered = asThen(typed);
  // A retyped force needs the traits that its nations had on the day. The rest stays as it was.
  const input = option.nations ? { ...typed.input, [name]: mustered.battle.input[name] } : typed.input;
  return { ...mustered, battle: { ...typed, input } };
}

/** An amendment changes one option, so it cannot also undo what the ledger filled in elsewhere because of that option. */
function refuseKnockOn(declared: Mustered, retyped: Mustered, name: string): void {
  const [before, after] = [declared.battle.input, retyped.battle.input];
  const other = Object.keys({ ...before, ...after }).find(
    (key) => key !== name && !isDeepStrictEqual(before[key], after[key]),
  );
  if (other) throw new Refusal(`That would also change what the campaign filled in for ${other}. ${VOID_INSTEAD}`);
}

/** Runs the rule again from the same seed, with one option changed. */
export async function draftAmendment(
  game: Game,
  actor: Actor,
  history: History,
  { option, value, reason }: Retyping,
): Promise<{ before: Resolved; after: Resolved; body: Omit<Body<"propose">, keyof Signature>; concerns: string[] }> {
  const before = amendable(history, actor.catalogue);
  const { seed } = history.first.body;
  try {
    const mustered = withOption(game, history, before.battle, option, value, actor);
    const { battle, fielded } = mustered;
    if (JSON.stringify(battle.input) === JSON.stringify(before.battle.input)) {
      throw new Refusal(`That is what ${option} is already, so nothing was changed.`);
    }
    const played = await runSteps(game.server, battle, [{ seed }], false);
    const { outcome } = played;
    const rolls = rollsOf(played);
    if (!outcome || !sameDice(rollsOf(await runSteps(game.server, before.battle, [{ seed }], false)), rolls)) {
      throw new Refusal(`With that change other dice would be rolled, which would be a new roll. ${VOID_INSTEAD}`);
    }
    const lineup = lineupFor(game, mustered, {
      number: history.number,
      at: Date.parse(history.first.body.at),
    });
    const body = {
      ...lineup,
      reason,
      option,
      before: { ...setupOf(before.battle), seed },
      input: battle.input,
      rolls,
      outcome,
    };
    const concerns = concernsOf(reinforcements(before.battle, bothSides(fielded)), true);
    return { before, after: { battle, outcome }, body, concerns };
  } catch (error) {
    throw explained(error, before.battle.action.input, { [option]: value });
  }
}

/** Whoever commits more than before. What the ledger says of troops that the battle already had is no news. */
function reinforcements(before: Battle, fielded: Fielded[]): Fielded[] {
  const shares = bothSides(commitmentsOf(before, null));
  return fielded.filter(({ party, brings }) => {
    const had = shares.find(
      (share) => nameKey(share.party.name) === nameKey(party.name) && share.party.army?.id === party.army?.id,
    );
    return !isEmpty(without(brings, had?.brings ?? NO_HOLDING));
  });
}
