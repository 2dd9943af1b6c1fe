import type { z } from "zod";
import type { Commitment, Muster, Peace, Returning, Standing } from "./campaign.ts";
import type { Economy, Spoils } from "./economy.ts";
import type { UnitKind } from "./holding.ts";
import type { Input, Outcome } from "./outcome.ts";
import type { Setting, SettingReader, Settings } from "./settings.ts";
import { type BySide, bySide, type Party } from "./sides.ts";
import type { Report, Table } from "./table.ts";
import type { TurnRules } from "./turn.ts";

/** Options as a person or a program gave them, by name. */
export type Options = Readonly<Record<string, unknown>>;

export type { Input, Outcome };

/** For each option that has no effect on this battle, a sentence that says why. */
export type Idle = Record<string, string>;

export interface Action<Schema extends z.ZodObject = z.ZodObject, Result extends Outcome = Outcome> {
  id: string;
  description: string;
  /** What its cards are called, if not what the ruleset's are. */
  noun?: string;
  input: Schema;
  /** Options that are the defender's to give, besides those with `defender` in front. */
  defenderOptions?: readonly string[];
  /** A side's options, without the side in front, that are always its player's choice or always a moderator's ruling. */
  givenBy?: Readonly<Record<string, "player" | "moderator">>;
  /** The settings and tables that `resolve` reads. A battle records their values. */
  settings?: readonly Setting[];
  /** The first is shown in help; all are run by the shared tests and the benchmark. */
  examples: readonly [Options, ...Options[]];
  sides(input: z.output<Schema>): Partial<BySide<Party | Party[]>>;
  resolve(input: z.output<Schema>, table: Table): Result;
  report(input: z.output<Schema>, outcome: Result): Report;
  /** A title that the input itself gives, for when none is typed beside it. */
  title?(input: z.output<Schema>): string | undefined;
  /** The kind of result in a few words and without names, by which odds are grouped. */
  result(outcome: Result): string;
  /** The options that were given, and can change nothing in this battle. */
  idle?(input: z.output<Schema>, setting: SettingReader): Idle;
  /**
   * Campaign: fills in what the ledger knows. `nations` has an item for each party, undefined if it is not registered.
   */
  muster?(
    input: z.output<Schema>,
    nations: BySide<(Standing | undefined)[]>,
    setting: SettingReader,
  ): Muster<z.output<Schema>>;
  /** Campaign: what each party brings and loses, in order. `outcome` is null until the battle has one. */
  commits?(input: z.output<Schema>, outcome: Result | null): Partial<BySide<Commitment[]>>;
  /** Campaign: what the sides gain, and the kept values that change. */
  spoils?(input: z.output<Schema>, outcome: Result): Spoils;
  /** Campaign: the losses that come back by themselves. */
  returning?(input: z.output<Schema>, outcome: Result): Returning;
  /** Set by a turn on the copy of an action that it plays. No game sets it. */
  unattended?: Unattended;
}

export interface Unattended {
  /** By which the battle's questions are answered. */
  choices: BySide<Record<string, string>>;
  /** Where a side has one name but several forces: each of them, and the units that it brings. */
  joined?:
    | BySide<(Pick<Party, "name"> & { army?: Party["army"] | undefined; brings: Record<string, number> })[]>
    | undefined;
}

export interface Ruleset {
  id: string;
  /** A released version never changes behaviour. A change is a new version, listed beside the old. */
  version: number;
  name: string;
  description: string;
  /** What its cards are called, if not "Battle". */
  noun?: string;
  /** Plain dice and no game: anyone may roll them, and they cannot be amended. */
  plain?: true;
  /** The text that it was compiled from, if it is a server's own. A record names it by the digest. */
  rulebook?: { digest: string; text: string };
  /** One sentence for each place where the source is broken or silent. */
  rulings: readonly string[];
  actions: readonly Action[];
  /** Every game reads battle notices by its options. This is for one whose notices say more, such as a lead. */
  notices?: { action: Action; read(text: string, context?: NoticeContext): NoticeReading };
  /** Campaign: what a nation may have on file. Each becomes an option of `/nation edit` and a column of its CSV. */
  traits?: z.ZodRawShape;
  /**
   * Campaign: what an army may have on file besides those. A moderator gives `decreed` and `works`, and its owner chooses
   * `stances`. An army that moves keeps only the first.
   */
  armyTraits?: { decreed?: z.ZodRawShape; works?: z.ZodRawShape; stances?: z.ZodRawShape };
  /** Campaign: its order of play, and what a turn remembers. */
  turn?: TurnRules;
  /** Campaign: what a nation may hold besides troops. */
  units?: readonly UnitKind[];
  /** Campaign: the game between battles. A ruleset that has nothing else has no actions. */
  economy?: Economy;
  /** Campaign: what the game makes of an army, for `/army show`. */
  describeArmy?(army: Standing, setting: SettingReader): string[];
  /** Campaign: the losses that do not return are dead, so replenishing them during a war asks first. */
  deadStayDead?: true;
  /** Campaign: equal for two names that the game takes for one nation. */
  identity?(name: string): string;
  /** Campaign: the time, in milliseconds, from which losses may be replenished. Infinity while a war forbids it. */
  replenish?: { settings: readonly Setting[]; from(peace: Peace, setting: SettingReader): number };
}

/** What a server knows that helps to read a notice. */
export interface NoticeContext {
  settings?: Settings;
  units?: Ruleset["units"];
  /** The registered name for each name and alias. */
  nations?: ReadonlyMap<string, string>;
  /** The nation of whoever wrote it. */
  speaker?: string | undefined;
}

export interface NoticeReading {
  /** What is known of each battle found, as it would be typed into the options. Exactly one when there is no doubt. */
  battles: (BySide<string> & Record<string, string>)[];
  /** Why the notice cannot be taken as it stands. */
  doubt?: string;
  /** What the reader should know all the same, such as a wrongly claimed lead. */
  remarks: string[];
}

/** Everything that decides a battle except its dice and answers. */
export interface Battle {
  ruleset: Ruleset;
  action: Action;
  input: Input;
  settings: Settings;
}

/** Checks an action against its own input and outcome types. */
export function defineAction<Schema extends z.ZodObject, Result extends Outcome>(
  action: Action<Schema, Result>,
): Action<Schema, Result> {
  return action;
}

export function settingsOf(ruleset: Ruleset): Setting[] {
  const used = ruleset.actions.flatMap((action) => action.settings ?? []);
  return [...new Set([...used, ...(ruleset.replenish?.settings ?? [])])];
}

export function partiesOf({ action, input }: Pick<Battle, "action" | "input">): BySide<Party[]> {
  const { attacker = [], defender = [] } = action.sides(input);
  return {
    attacker: Array.isArray(attacker) ? attacker : [attacker],
    defender: Array.isArray(defender) ? defender : [defender],
  };
}

export function namesOf(battle: Battle): BySide<string[]> {
  const parties = partiesOf(battle);
  return bySide((side) => parties[side].map(({ name }) => name));
}

export function forEachAction<T>(rulesets: readonly Ruleset[], make: (ruleset: Ruleset, action: Action) => T): T[] {
  return rulesets.flatMap((ruleset) => ruleset.actions.map((action) => make(ruleset, action)));
}

export function sequenceOf({ turn, actions }: Ruleset): readonly string[] {
  return turn?.sequence ?? actions.map(({ id }) => id);
}

export function canBeOrdered({ turn }: Ruleset, { id, input }: Action): boolean {
  const isPlayed = id !== turn?.opening && (turn?.sequence.includes(id) ?? true);
  return isPlayed && "attacker" in input.shape && "defender" in input.shape;
}

export function groundOf({ turn, actions }: Ruleset): Action | undefined {
  return turn?.ground === undefined ? actions[0] : actions.find(({ id }) => id === turn.ground);
}
