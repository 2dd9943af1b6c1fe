import { groupsOf } from "../../engine/groups.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Contingent, Force, Side } from "../../engine/sides.ts";
import { listed, quoted } from "../../engine/words.ts";
import { attempt } from "../attempt.ts";
import { namesIn } from "../forces/allies.ts";
import { KIND } from "../forces/beside.ts";
import { parseForce, writeForce } from "../forces/force.ts";
import { nameKey } from "../names.ts";
import { anyOf, EACH } from "../vocabulary.ts";
import type { Statement } from "./statements.ts";
import { NOTES } from "./terms.ts";

/** What a game asks of each nation: one count, a count of each kind of unit, or only its name. */
export type Counting = "troops" | "units" | "nothing";

/** All that one battle's statements say about one name. */
export interface Nation {
  name: string;
  player?: string;
  side?: Side;
  troops?: number;
  /** As typed, in a game that counts by kind. */
  units?: string;
  notes: string[];
  registered: boolean;
  /** Its side was given in the plural. */
  plural: boolean;
  doubt?: string;
}

export function isFact({ side, counts }: Statement): boolean {
  return side !== undefined || counts.length > 0;
}

export function keyOf({ name, player }: Pick<Statement, "name" | "player">): string {
  return name === "" && player ? `<@${player}>` : nameKey(name);
}

export function nationsIn(said: readonly Statement[], counting: Counting): Nation[] {
  const statements = sharedOut(said);
  const counted = new Set(statements.filter(({ counts }) => counts.length > 0).map(keyOf));
  const facts = statements.filter(isFact).flatMap((fact) => clarified(fact, counted));
  const owners = { attacker: soleName(facts, "attacker"), defender: soleName(facts, "defender") };
  const byName = groupsOf(
    facts,
    (fact, index) =>
      keyOf(fact) || (fact.side && fact.by === "heading" && (owners[fact.side] ?? fact.side)) || String(index),
  );
  return [...byName.values()].map((about) => nationOf(about, counting));
}

const ENDS_IN_EACH = new RegExp(` ${anyOf(EACH)}$`, "u");
const HAS_KIND = new RegExp(KIND, "u");

/** Gives "200k each" to each nation that was listed before it with no count. */
function sharedOut(statements: readonly Statement[]): Statement[] {
  const shares = new Map<Statement, string>();
  let sharers: Statement[] = [];
  for (const statement of statements) {
    const { counts, list } = statement;
    const last = sharers.at(-1);
    if (last?.list !== list || last.counts.length > 0) sharers = [];
    sharers.push(statement);
    const [count = "", another] = counts;
    if (another || !ENDS_IN_EACH.test(count)) continue;
    if ((namesIn(sharers.map(({ name }) => name).join(", "))?.length ?? 0) < 2) continue;
    for (const sharer of sharers) shares.set(sharer, `: ${unmarked(count).replace(ENDS_IN_EACH, "")}`);
  }
  return statements.flatMap((statement) => {
    const share = shares.get(statement);
    return share ? (namesIn(statement.name) ?? []).map((name) => ({ ...statement, name, counts: [share] })) : statement;
  });
}

/** Reads a statement again in the light of the names that have counts. */
function clarified(fact: Statement, counted: ReadonlySet<string>): Statement[] {
  const numbered = `${fact.name}${fact.counts.join("")}`;
  if (fact.counts.length === 1 && counted.has(nameKey(numbered))) return [{ ...fact, name: numbered, counts: [] }];
  if (fact.counts.length > 0 || counted.has(keyOf(fact))) return keyOf(fact) || fact.counts.length > 0 ? [fact] : [];
  const allies = fact.name.split(/ (?:and|&) /);
  if (allies.every((name) => name !== "" && counted.has(nameKey(name))))
    return allies.map((name) => ({ ...fact, name }));
  // "They are attacking the capital" names no nation.
  const talk = keyOf(fact) === "" || (fact.by !== "heading" && /^\p{Ll}/u.test(fact.name));
  return talk ? [] : [fact];
}

/** Whose count "Attacker troops: 50k" is. */
function soleName(facts: readonly Statement[], side: Side): string | undefined {
  const [only, another] = new Set(
    facts
      .filter((fact) => fact.side === side)
      .map(keyOf)
      .filter(Boolean),
  );
  return another === undefined ? only : undefined;
}

function nationOf(about: readonly Statement[], counting: Counting): Nation {
  const name = (about.find((fact) => fact.side && fact.name) ?? about.find((fact) => fact.name))?.name ?? "";
  const [player, rival] = new Set(about.flatMap((fact) => fact.player ?? []));
  const [side, otherSide] = new Set(about.flatMap((fact) => fact.side ?? []));
  const typed = [...new Set(about.flatMap(({ counts }) => counts))];
  const nation: Nation = {
    name: name || (player ? `<@${player}>` : ""),
    player,
    side: otherSide ? undefined : side,
    notes: about.flatMap(({ terms }) => terms.flatMap(({ option, value = "" }) => (option === NOTES ? value : []))),
    registered: about.some(({ registered }) => registered),
    plural: about.some(({ plural }) => plural),
  };
  const called = nation.name === "" ? `The ${side ?? "notice"}` : quoted(nation.name);
  const bare = [...new Set(typed.map(unmarked))];
  const counts = someOf(bare.map(quoted));
  const { doubt, ...count } = counting === "troops" ? troopsOf(nation.name, typed, called) : { doubt: undefined };
  if (doubt) return { ...nation, doubt };

  const doubts: [boolean, string][] = [
    [otherSide !== undefined, `${called} is on both sides. Say which is right.`],
    [counting !== "nothing" && bare.length === 0, `${called} has no troop count of its own. Give one.`],
    [counting === "nothing" && bare.length > 0, `This game counts no troops, so it is not clear what ${counts} is.`],
    [nation.name === "" && about[0]?.by !== "heading", `It is not clear whose troops ${counts} are. Name the nation.`],
    [
      about.every(({ blurred }) => blurred),
      `It is not clear whose troops ${counts} are: ${called} may be partly talk.`,
    ],
    [rival !== undefined, `${called} has two players beside it. Keep one.`],
  ];
  const units = counting === "units" && bare.length > 0 ? bare.join(", ") : undefined;
  return { ...nation, ...count, units, doubt: doubts.find(([applies]) => applies)?.[1] };
}

/** One count may be said several times, but kinds of soldier add up. */
function troopsOf(
  name: string,
  typed: readonly string[],
  called: string,
): { name?: string; troops?: number; doubt?: string } {
  const bare = [...new Set(typed.map(unmarked))];
  const isList = bare.filter((count) => HAS_KIND.test(count)).length > 1;
  const readings = (isList ? [`: ${bare.join(", ")}`] : typed).map((count) => readCount(name, count));
  const refusal = readings.find((reading) => reading instanceof Refusal);
  const contingents = readings.flatMap((reading) => (reading instanceof Refusal ? [] : reading));
  if (bare.length > 1 && (refusal || new Set(contingents.map(({ troops }) => troops)).size > 1)) {
    return { doubt: `${called} has more than one count: ${someOf(bare.map(quoted))}. Give one count of troops.` };
  }
  return refusal
    ? { doubt: `${called}: ${refusal.message}` }
    : { name: contingents[0]?.name ?? name, troops: contingents[0]?.troops };
}

export function unmarked(count: string): string {
  return count.replace(/^:? (?:- )?/, "");
}

/** The force parser has the last word, so a notice is refused whatever a typed force would be. */
function readCount(name: string, count: string): Contingent | Refusal {
  const typed = forceIn(name === "" ? unmarked(count) : `${name}${count}`);
  const force = typed instanceof Refusal || name === "" ? typed : forceIn(writeForce(typed));
  if (force instanceof Refusal) return force;
  const [contingent, another] = force;
  return contingent && !another ? contingent : new Refusal("That could be two nations. Put ; between them.");
}

export function forceIn(text: string): Force | Refusal {
  return attempt(() => parseForce(text, { unnamed: "", notes: false }));
}

export function someOf(items: readonly string[]): string {
  return listed(items.length > 4 ? [...items.slice(0, 3), `${items.length - 3} more`] : items);
}
