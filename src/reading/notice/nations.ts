// Gathers all that one battle's statements say about each nation.

import { groupsOf } from "../../engine/groups.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Side } from "../../engine/sides.ts";
import { listed, quoted } from "../../engine/words.ts";
import { attempt } from "../attempt.ts";
import { parseCount } from "../count.ts";
import { addedUp } from "../forces/allies.ts";
import { namesIn } from "../forces/likely-names.ts";
import { nameKey } from "../names.ts";
import type { Statement } from "./statements.ts";

/** What a game asks of each nation: one count, a count of each kind of unit, or only its name. */
export type Counting = "troops" | "units" | "nothing";

export interface Nation {
  name: string;
  player?: string | undefined;
  side?: Side | undefined;
  troops?: number | undefined;
  /** As typed, in a game that counts by kind. */
  byKind?: string | undefined;
  about: Statement[];
  doubt?: string | undefined;
}

export function keyOf({ name, player }: Pick<Nation, "name" | "player">): string {
  return name === "" && player ? `<@${player}>` : nameKey(name);
}

/** `totals` are the counts that only sum up others. */
export function nationsIn(facts: readonly Statement[], counting: Counting): { nations: Nation[]; totals: Statement[] } {
  const counted = new Set(facts.filter(({ counts }) => counts.length > 0).map(keyOf));
  const named = groupsOf(
    facts.filter(keyOf).flatMap((fact) => oneForEach(fact, counted)),
    keyOf,
  );
  const totals: Statement[] = [];
  // "Attacker troops: 50k" and "Total: 50k" are the count of a side's only nation, if it has no other.
  for (const [index, fact] of facts.entries()) {
    if (keyOf(fact) || fact.counts.length === 0) continue;
    const [only, ally] = [...named.values()].filter((about) => about.some(({ side }) => side && side === fact.side));
    if (fact.by !== "label" && !fact.isTotal) named.set(`nobody ${index}`, [fact]);
    else if (!only && fact.side) named.set(fact.side, [fact]);
    else if (only && !ally && only.every(({ counts }) => counts.length === 0)) only.push(fact);
    else totals.push(fact);
  }
  return { nations: [...named.values()].map((about) => nationOf(about, counting)), totals };
}

/** "Kest and Pell" is two nations if they have 9k each, or if each has a count of its own elsewhere. */
function oneForEach(fact: Statement, counted: ReadonlySet<string>): Statement[] {
  const names = fact.registered ? [fact.name] : (namesIn(fact.name) ?? [fact.name]);
  const sharer = fact.list.slice(fact.list.indexOf(fact)).find(({ counts }) => counts.length > 0);
  const isShared = sharer?.counts[0]?.of === "each" && (names.length > 1 || fact.list.length > 1);
  const counts = isShared ? sharer.counts.map((count) => ({ ...count, of: undefined })) : fact.counts;
  const isList = isShared || (counts.length === 0 && names.every((name) => counted.has(nameKey(name))));
  return isList ? names.map((name) => ({ ...fact, name, counts })) : [fact];
}

function nationOf(about: Statement[], counting: Counting): Nation {
  const [player, rival] = new Set(about.flatMap((fact) => fact.player ?? []));
  const [side, otherSide] = new Set(about.flatMap((fact) => fact.side ?? []));
  const name = (about.find((fact) => fact.side && fact.name) ?? about[0])?.name || (player ? `<@${player}>` : "");
  const called = name === "" ? `The ${side ?? "notice"}` : quoted(name);
  const typed = [...new Set(about.flatMap(({ counts }) => counts.map(({ text }) => text)))];
  const counts = someOf(typed.map(quoted));

  // One count may be said several times.
  const readings = about.filter((fact) => fact.counts.length > 0).map((fact) => attempt(() => troopsIn(fact)));
  const [troops, other] = new Set(readings);
  const refusal = readings.find((reading) => reading instanceof Refusal);
  const isClear = typeof troops === "number" && new Set(readings).size === 1;
  const doubts: [boolean, string][] = [
    [counting === "troops" && refusal !== undefined, `${called}: ${refusal?.message}`],
    [
      counting === "troops" && typed.length > 0 && !isClear,
      `${called} has more than one count: ${counts}. Give one count of troops.`,
    ],
    [counting === "units" && other !== undefined, `${called} has more than one list of units. Give one.`],
    [otherSide !== undefined, `${called} is on both sides. Say which is right.`],
    [counting !== "nothing" && typed.length === 0, `${called} has no troop count of its own. Give one.`],
    [counting === "nothing" && typed.length > 0, `This game counts no troops, so it is not clear what ${counts} is.`],
    [
      name === "" && about[0]?.by !== "label" && !about[0]?.isTotal,
      `It is not clear whose troops ${counts} are. Name the nation.`,
    ],
    [rival !== undefined, `${called} has two players beside it. Keep one.`],
  ];
  const units = about
    .find((fact) => fact.counts.length > 0)
    ?.counts.map(({ figure, kind = "" }) => `${figure} ${kind}`.trim());
  return {
    name,
    player,
    side: otherSide ? undefined : side,
    troops: isClear ? troops : undefined,
    byKind: counting === "units" ? units?.join(", ") : undefined,
    about,
    doubt: doubts.find(([applies]) => applies)?.[1],
  };
}

/** Nothing if its counts cannot be added up. */
function troopsIn({ counts, name, tokens }: Statement): number | undefined {
  const parts = counts.map(({ figure = "", text, of, kind, added }) => {
    const isAfterName = tokens[tokens.findIndex((token) => token.text === text) - 1]?.type === "name";
    if (isAfterName && /^\d{1,3} [1-9]\d\d(?! ?\d)/.test(figure)) {
      throw new Refusal(`${quoted(`${name} ${figure}`)} could mean two things. Put a colon after the name.`);
    }
    if (of === "each") throw new Refusal(`${quoted(text)} does not say who has how many.`);
    return { troops: parseCount(figure), kind, added };
  });
  return addedUp(parts);
}

export function someOf(items: readonly string[]): string {
  return listed(items.length > 4 ? [...items.slice(0, 3), `${items.length - 3} more`] : items);
}
