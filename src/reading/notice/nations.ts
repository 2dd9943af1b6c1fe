import { Refusal } from "../../engine/refusal.ts";
import type { Side } from "../../engine/sides.ts";
import { listed, quoted } from "../../engine/words.ts";
import { parseForce, writeForce } from "../force.ts";
import { nameKey } from "../names.ts";
import type { Statement } from "./statements.ts";
import { EQUIPMENT } from "./vocabulary.ts";

/** All that one battle's statements say about one name. */
export interface Nation {
  name: string;
  player?: string;
  side?: Side;
  troops?: number;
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

export function nationsIn(statements: readonly Statement[]): Nation[] {
  const counted = new Set(statements.filter(({ counts }) => counts.length > 0).map(keyOf));
  const facts = statements.filter(isFact).flatMap((fact) => clarified(fact, counted));
  const byName = new Map<string, Statement[]>();
  const owners = { attacker: soleName(facts, "attacker"), defender: soleName(facts, "defender") };
  for (const [index, fact] of facts.entries()) {
    const key =
      keyOf(fact) || (fact.side && fact.by === "heading" && (owners[fact.side] ?? fact.side)) || String(index);
    const about = byName.get(key) ?? [];
    about.push(fact);
    byName.set(key, about);
  }
  return [...byName.values()].map(nationOf);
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

function nationOf(about: readonly Statement[]): Nation {
  const name = (about.find((fact) => fact.side && fact.name) ?? about.find((fact) => fact.name))?.name ?? "";
  const [player, rival] = new Set(about.flatMap((fact) => fact.player ?? []));
  const [side, otherSide] = new Set(about.flatMap((fact) => fact.side ?? []));
  const typed = about.flatMap(({ counts }) => counts);
  const nation: Nation = {
    name: name || (player ? `<@${player}>` : ""),
    player,
    side: otherSide ? undefined : side,
    plural: about.some(({ plural }) => plural),
  };
  const called = nation.name === "" ? `The ${side ?? "notice"}` : quoted(nation.name);
  const bare = [...new Set(typed.map(unmarked))];
  const counts = someOf(bare.map(quoted));
  const readings = typed.map((count) => readCount(nation.name, count));
  const refusal = readings.find((reading) => reading instanceof Refusal);
  const [troops, otherTroops] = new Set(readings.filter((reading) => typeof reading === "number"));

  if (bare.length > 1 && (refusal || otherTroops !== undefined)) {
    return { ...nation, doubt: `${called} has more than one count: ${counts}. Give one count of troops.` };
  }
  if (refusal) return { ...nation, doubt: `${called}: ${refusal.message}` };
  const doubts: [boolean, string][] = [
    [otherSide !== undefined, `${called} is on both sides. Say which is right.`],
    [troops === undefined, `${called} has no troop count of its own. Give one.`],
    [nation.name === "" && about[0]?.by !== "heading", `It is not clear whose troops ${counts} are. Name the nation.`],
    [
      about.every(({ blurred }) => blurred),
      `It is not clear whose troops ${counts} are: ${called} may be partly talk.`,
    ],
    [EQUIPMENT.has(nameKey(name)), `${called} is not a nation. Give one count of troops for each nation.`],
    [rival !== undefined, `${called} has two players beside it. Keep one.`],
  ];
  return { ...nation, troops, doubt: doubts.find(([applies]) => applies)?.[1] };
}

function unmarked(count: string): string {
  return count.replace(/^:? (?:- )?/, "");
}

/** The force parser has the last word, so a notice is refused whatever a typed force would be. */
function readCount(name: string, count: string): number | Refusal {
  const read = (text: string): number | Refusal => {
    const [contingent, another] = parseForce(text, { unnamed: name, notes: false });
    return contingent && !another ? contingent.troops : new Refusal("That could be two nations. Put ; between them.");
  };
  try {
    const troops = read(name === "" ? unmarked(count) : `${name}${count}`);
    return typeof troops === "number" && name !== "" ? read(writeForce([{ name, troops }])) : troops;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

export function someOf(items: readonly string[]): string {
  return listed(items.length > 4 ? [...items.slice(0, 3), `${items.length - 3} more`] : items);
}
