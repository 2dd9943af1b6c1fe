import type { Belligerent, Engagement, LedgerChange, Movement, Particulars, Place, War } from "../../log/ledger.ts";
import { nameKey } from "../../reading/names.ts";
import type { Game, Nation, TraitChange } from "../game.ts";

/** What a nation has before its first line in the ledger. */
const NOTHING = {
  units: {},
  troops: 0,
  granted: 0,
  lost: 0,
  returned: 0,
  replenished: 0,
  lines: 0,
  committed: 0,
  missing: 0,
  wounded: 0,
};

const SUM_OF: Record<Movement["cause"], "granted" | "lost" | "returned" | "replenished"> = {
  add: "granted",
  import: "granted",
  adjust: "granted",
  gain: "granted",
  buy: "granted",
  give: "granted",
  turn: "granted",
  battle: "lost",
  amend: "lost",
  void: "lost",
  return: "returned",
  replenish: "replenished",
};

export function applyLedger(
  game: Game,
  { seq, body }: { seq: number; body: { at: string } },
  change: LedgerChange,
): void {
  const at = Date.parse(body.at);
  if (change.nations) putNations(game, change.nations, seq, at);
  for (const movement of change.movements ?? []) addLine(game, movement, at);
  for (const { nation, unit, total } of change.unitMovements ?? []) {
    changeNation(game, nation, ({ units }) => ({ units: { ...units, [unit]: total } }));
  }
  for (const army of change.armies ?? []) {
    noteTraits(game, { seq, of: "army", id: army.id, traits: army.traits }, game.armies.get(army.id)?.traits);
    game.armies.set(army.id, army);
  }
  for (const engagement of change.engagements ?? []) putEngagement(game, engagement);
  for (const war of change.wars ?? []) putWar(game, war);
  if (change.map) {
    game.places = new Map();
    game.map = { ...game.map, seq, firstPlace: change.map.firstPlace, merged: [] };
  }
  if (change.places) putPlaces(game, change.places);
  if (change.deliveries) game.deliveries = [...game.deliveries, ...change.deliveries];
  if (change.calendar) game.calendars.push({ seq, at, calendar: change.calendar, battles: game.battles.length });
}

function changeNation(game: Game, id: number, changes: (nation: Nation) => Partial<Nation>): void {
  const nation = game.nations.get(id);
  if (nation) game.nations.set(id, { ...nation, ...changes(nation) });
}

function putNations(game: Game, changed: readonly Particulars[], seq: number, at: number): void {
  const newcomers = new Map<string, number>();
  const renamed = new Map<number | null | undefined, string>();
  game.nationIds = new Map(game.nationIds);

  for (const particulars of changed) {
    const { id, name, aliases = [], traits } = particulars;
    const key = nameKey(name);
    const before = game.nations.get(id);
    if (!before) newcomers.set(key, id);
    if (before && before.name !== name) {
      game.renames.push({ seq, nation: id, from: before.key, to: key });
      if (game.nationIds.get(before.key) === id) game.nationIds.delete(before.key);
      renamed.set(id, name);
    }
    if (before?.owner && before.owner !== particulars.owner)
      game.handovers.push({ seq, at, nation: id, owner: before.owner });
    noteTraits(game, { seq, of: "nation", id, traits }, before?.traits ?? {});

    const { units, troops, granted, lost, returned, replenished, lines, committed, missing, wounded } =
      before ?? NOTHING;
    const sums = { units, troops, granted, lost, returned, replenished, lines, committed, missing, wounded };
    const playedSince = before?.playedSince ?? (particulars.owner ? seq : undefined);
    game.nations.set(id, { ...particulars, aliases, key, seq: before?.seq ?? seq, playedSince, ...sums });
    game.nationIds.set(key, id);
  }

  // A nation keeps its wars when it is renamed, and a new one takes over those that were fought under its name.
  const follow = (member: Belligerent): Belligerent => ({
    ...member,
    name: renamed.get(member.nation) ?? member.name,
    nation: member.nation ?? newcomers.get(nameKey(member.name)) ?? null,
  });
  if (newcomers.size + renamed.size === 0) return;
  for (const war of game.wars.values()) game.wars.set(war.id, { ...war, belligerents: war.belligerents.map(follow) });
}

function noteTraits(game: Game, change: TraitChange, before: TraitChange["traits"] | undefined): void {
  if (JSON.stringify(change.traits) !== JSON.stringify(before)) game.traitChanges.push(change);
}

function addLine(game: Game, movement: Movement, at: number): void {
  const { nation: id, amount, total, cause, battle = null, reason = null } = movement;
  changeNation(game, id, (nation) => {
    const line = nation.lines + 1;
    const sum = SUM_OF[cause];
    game.lines.push({ nation: id, line, at, amount, total, cause, battle, reason });
    return { troops: total, lines: line, [sum]: nation[sum] + (sum === "lost" ? -amount : amount) };
  });
}

function putEngagement(game: Game, engagement: Engagement): void {
  const battle = game.battles[engagement.battle - 1];
  if (!battle) return;
  const before = battle.engagements.find(({ nation }) => nation === engagement.nation);
  const engagements = [...battle.engagements.filter((other) => other !== before), engagement];
  game.battles[engagement.battle - 1] = { ...battle, engagements: engagements.sort((a, b) => a.nation - b.nation) };

  const fighting = (part: Engagement | undefined): number => (part?.state === "open" ? part.committed : 0);
  changeNation(game, engagement.nation, ({ committed, missing, wounded }) => ({
    committed: committed + fighting(engagement) - fighting(before),
    missing: missing + engagement.missing - (before?.missing ?? 0),
    wounded: wounded + engagement.wounded - (before?.wounded ?? 0),
  }));
}

/** The first release knew a war's nations by name alone. */
function putWar(game: Game, war: War): void {
  const belligerents = war.belligerents.map((member) =>
    member.nation === undefined ? { ...member, nation: game.nationIds.get(nameKey(member.name)) ?? null } : member,
  );
  game.wars.set(war.id, { ...war, belligerents });
}

function putPlaces(game: Game, changed: readonly Place[]): void {
  game.places = new Map(game.places);
  let { lastPlace, merged } = game.map;
  for (const place of changed) {
    const { id, removed, mergedInto } = place;
    if (removed) game.places.delete(id);
    else game.places.set(id, place);
    lastPlace = Math.max(lastPlace, id);
    if (mergedInto)
      merged = [...merged, [id, id] as const].map(([from, into]) => [from, into === id ? mergedInto : into]);
  }
  game.map = { ...game.map, lastPlace, merged };
}
