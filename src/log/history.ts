import type { z } from "zod";
import { type Catalogue, findRuleset } from "../engine/catalogue.ts";
import { type Played, play } from "../engine/play.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Action, Battle, Outcome } from "../engine/ruleset.ts";
import { bothSides } from "../engine/sides.ts";
import { unattended } from "../engine/unattended.ts";
import { seededDice } from "../rng/dice.ts";
import type { Logged, LoggedAs } from "./entry.ts";
import type { Lineup, Setup, Start } from "./events.ts";

/** All that the log says about one battle. */
export interface History {
  number: number;
  start: Start;
  first: LoggedAs<"step">;
  steps: LoggedAs<"step">[];
  amendments: LoggedAs<"amend">[];
  voided: LoggedAs<"void"> | undefined;
  revealed: LoggedAs<"reveal" | "void"> | undefined;
  /** The step or amendment that gave the present result. */
  latest: LoggedAs<"step" | "amend">;
}

function reveals(entry: Logged): entry is LoggedAs<"reveal" | "void"> {
  return entry.kind === "reveal" || (entry.kind === "void" && entry.body.reveals === true);
}

/** Takes one battle's entries, in order. */
export function historyOf(entries: readonly Logged[]): History {
  const steps = entries.filter((entry) => entry.kind === "step");
  const amendments = entries.filter((entry) => entry.kind === "amend");
  const [first] = steps;
  if (!first?.body.start) throw new Error("A battle's entries begin with its first step");
  return {
    number: first.battle,
    start: first.body.start,
    first,
    steps,
    amendments,
    voided: entries.find((entry) => entry.kind === "void"),
    revealed: entries.find(reveals),
    latest: amendments.at(-1) ?? steps.at(-1) ?? first,
  };
}

export function isHidden({ first, revealed }: History): boolean {
  return first.hidden && !revealed;
}

export function outcomeOf({ latest }: History): Outcome | null {
  return latest.body.outcome;
}

export function lineupOf({ start, amendments }: History): Lineup {
  return amendments.at(-1)?.body ?? start;
}

/** Everyone who took part in the battle, before or after any amendment. */
export function stakeholdersOf({ start, first, amendments }: History): string[] {
  const lineups = [start, ...amendments.map(({ body }) => body)];
  const players = lineups.flatMap(({ players }) => bothSides(players));
  return [
    ...new Set([
      ...(start.request ? [start.request.by] : []),
      ...(start.orderedBy ?? []),
      ...(start.formerOwner ? [first.body.by] : []),
      ...players,
    ]),
  ];
}

export function setupOf({ ruleset, action, input, settings }: Battle): Setup {
  const { id, version, rulebook } = ruleset;
  const setup = {
    ruleset: id,
    version,
    ...(rulebook && { digest: rulebook.digest }),
    action: action.id,
    input,
    settings,
  };
  return action.unattended ? { ...setup, unattended: action.unattended } : setup;
}

export class UnknownRule extends Refusal {}

/** The battle that a record describes, under the version of the rules that it names. */
export function restoreBattle(
  setup: Setup,
  catalogue: Catalogue,
  schemaOf = (action: Action): z.ZodObject => action.input,
): Battle {
  const ruleset = findRuleset(catalogue, setup.ruleset, setup.version, setup.digest);
  const action = ruleset?.actions.find(({ id }) => id === setup.action);
  if (!ruleset || !action) {
    const rule = `${setup.ruleset} ${setup.action}, version ${setup.version}`;
    const isOwn = setup.digest !== undefined || catalogue.rulebooks.some(({ ruleset }) => ruleset === setup.ruleset);
    if (isOwn) throw new Refusal(`No rulebook in the log has the rule ${rule}, with that digest.`);
    throw new UnknownRule(`This copy of Umpire does not know the rule ${rule}. A newer one may.`);
  }
  const played = setup.unattended ? unattended(ruleset, action, setup.unattended) : action;
  return { ruleset, action: played, input: schemaOf(action).parse(setup.input), settings: setup.settings };
}

/** The battle as it now stands, amendments included. */
export function battleOf({ start, amendments }: History, catalogue: Catalogue): Battle {
  return restoreBattle({ ...start, input: amendments.at(-1)?.body.input ?? start.input }, catalogue);
}

export interface SeededStep {
  seed: string;
  answer?: string | undefined;
}

export function replay(battle: Battle, steps: readonly SeededStep[]): Played {
  return play(
    battle,
    steps.map(({ seed, answer }) => ({ answer, dice: seededDice(seed) })),
  );
}

/** A battle's record, together with what running its rule gives. */
export interface Replayed {
  history: History;
  battle: Battle;
  played: Played;
}

export function replayHistory(history: History, catalogue: Catalogue): Replayed {
  const battle = battleOf(history, catalogue);
  const steps = history.steps.map(({ body }) => body);
  return { history, battle, played: replay(battle, steps) };
}
