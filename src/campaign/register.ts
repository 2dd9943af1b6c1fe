import { groupsOf } from "../engine/groups.ts";
import { countOf, NO_HOLDING, type Units } from "../engine/holding.ts";
import { Refusal } from "../engine/refusal.ts";
import { grouped, quoted } from "../engine/words.ts";
import type { Engagement, LedgerChange, Movement, Particulars } from "../log/ledger.ts";
import { attempt } from "../reading/attempt.ts";
import { parseForce, parseParty } from "../reading/forces/force.ts";
import { splitList } from "../reading/lists.ts";
import { nameKey } from "../reading/names.ts";
import { withLosses } from "./engagements.ts";
import type { Game, Nation } from "./game.ts";
import { writeOff } from "./losses.ts";
import { move } from "./movements.ts";
import { directoryOf, refuseSharedNames } from "./naming.ts";
import { openStocktake } from "./stocktake.ts";

const MAX_REGISTERED = 2000;
const MAX_ALIASES = 10;

/** What is left out stays as it is, and null clears. */
export interface Edits {
  owner?: string | null | undefined;
  aliases?: string[] | undefined;
  colour?: string | undefined;
  alliance?: string | null | undefined;
  traits: Record<string, string | null>;
}

export interface Enrolment extends Edits {
  name: string;
  troops: number | undefined;
  /** The new counts of these kinds. */
  units?: Units | undefined;
}

/** A name is of use only if it can be typed in a force. */
export function parseNationName(typed: string): string {
  const { name, player } = parseParty(typed);
  if (player) throw new Refusal("A name cannot mention a member. Give the member as its owner.");
  const readBack = attempt(() => parseForce(`${name}: 5,000`, { unnamed: "", notes: true }));
  if (readBack instanceof Refusal || readBack[0]?.name !== name) {
    throw new Refusal("That name would be misread in a force. Leave out any semicolons, brackets and large numbers.");
  }
  return name;
}

/** "UK, Britain" */
export function parseAliases(typed: string): string[] {
  const aliases = [
    ...new Map(
      splitList(typed)
        .map(parseNationName)
        .map((alias) => [nameKey(alias), alias]),
    ).values(),
  ];
  if (aliases.length > MAX_ALIASES) throw new Refusal(`The limit is ${MAX_ALIASES} aliases.`);
  return aliases;
}

export function withEdits(traits: Record<string, string>, edits: Edits["traits"]): Record<string, string> {
  return Object.fromEntries(
    Object.entries({ ...traits, ...edits }).flatMap(([trait, value]) => (value === null ? [] : [[trait, value]])),
  );
}

export function edited(
  { id, name, aliases = [], owner, traits, retired, colour, alliance }: Particulars,
  edits: Edits,
): Particulars {
  const paint = edits.colour ?? colour;
  const others = edits.aliases ?? aliases;
  const joined = edits.alliance === undefined ? alliance : edits.alliance;
  return {
    id,
    name,
    ...(others.length > 0 && { aliases: others }),
    owner: edits.owner === undefined ? owner : edits.owner,
    traits: withEdits(traits, edits.traits),
    retired,
    ...(paint && { colour: paint }),
    ...(joined && { alliance: joined }),
  };
}

export function isUnchanged(before: Particulars, after: Particulars): boolean {
  return JSON.stringify(edited(before, { traits: {} })) === JSON.stringify(edited(after, { traits: {} }));
}

/** Registers new nations, and brings those on file, retired or not, up to date. A changed total settles its losses. */
export function enrol(
  game: Game,

  enrolments: Enrolment[],
  cause: "add" | "import",
): LedgerChange & Required<Pick<LedgerChange, "nations" | "movements">> {
  const directory = directoryOf(game);
  const enrolled = new Set<number>();
  const nations: Particulars[] = [];
  const movements: Movement[] = [];
  const engagements: Engagement[] = [];
  const counted = new Map<Pick<Nation, "id" | "name" | "troops" | "units">, Units>();
  let registered = game.nations.size;
  const { lastIds } = game.season;
  const losses = groupsOf(withLosses(game, [...game.nations.keys()]), ({ nation }) => nation);
  for (const { name, troops, units, ...edits } of enrolments) {
    const known = directory.called(name);
    if (known && enrolled.has(known.id)) throw new Refusal(`${quoted(name)} is ${known.name}, which is listed twice.`);
    if (known) enrolled.add(known.id);
    if (!known) registered += 1;
    const before = known ?? {
      id: lastIds.nations + registered,
      name,
      owner: null,
      traits: {},
      retired: false,
      ...NO_HOLDING,
    };
    const after = { ...edited(before, edits), retired: false };
    if (!known || !isUnchanged(before, after)) nations.push(after);
    const amount = (troops ?? before.troops) - before.troops;
    if (!known || amount !== 0) movements.push(move(before, amount, { cause }));
    counted.set(before, { ...before.units, ...units });
    const kinds = Object.keys(units ?? {}).filter((kind) => countOf(units ?? {}, kind) !== countOf(before.units, kind));
    engagements.push(...writeOff(losses.get(before.id) ?? [], { troops: amount !== 0, kinds }));
  }
  if (registered > MAX_REGISTERED)
    throw new Refusal(`A server can register at most ${grouped(MAX_REGISTERED)} nations.`);
  refuseSharedNames(game, nations);
  const stocktake = openStocktake(game, [...counted.keys()]);
  for (const [{ id }, units] of counted) stocktake.setUnits(id, units);
  return {
    nations,
    movements,
    ...stocktake.close(movements, { cause }),
    ...(engagements.length > 0 && { engagements }),
  };
}
