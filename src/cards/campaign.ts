import type { Units } from "../engine/holding.ts";
import type { Mark } from "../engine/marks.ts";
import { writeMark } from "../engine/marks.ts";
import { grouped, listed, shortened } from "../engine/words.ts";
import { type History, lineupOf } from "../log/history.ts";
import type { Army, LedgerChange } from "../log/ledger.ts";
import { writeBriefly, writeHolding, writeUnits } from "../reading/holding.ts";
import type { Line } from "./message.ts";
/** Short warnings about how the battle fits into the campaign. */
export function campaignMarks(history: History): Line[] {
  if (history.voided) return [];
  const { names, unregistered = [] } = lineupOf(history);
  const isOpposed = names.attacker.length > 0 && names.defender.length > 0;
  return [
    ...(history.amendments.length > 0 ? [] : (history.start.marks ?? []).map(markLine)),
    ...unregisteredMarks(isOpposed ? unregistered : []),
    ...warMarks(history),
    ...spentMarks(history),
  ];
}

function markLine(mark: Mark | string): string {
  return typeof mark === "string" ? mark : `${mark.code === "rolled-again" ? "🔁" : "⚠️"} ${writeMark(mark)}`;
}

export function unregisteredMarks(names: readonly string[]): Line[] {
  return names.length > 0 ? [`⚠️ Not on the ledger: ${shortened(listed(names), 120)}`] : [];
}

function changesOf({ steps, amendments, revealed, voided }: History): LedgerChange[] {
  const entries = [...steps, ...amendments, ...(revealed ? [revealed] : []), ...(voided ? [voided] : [])];
  return entries.sort((a, b) => a.seq - b.seq).flatMap(({ body }) => body.ledger ?? []);
}

function warMarks(history: History): Line[] {
  const wars = new Map(changesOf(history).flatMap(({ wars = [] }) => wars.map((war) => [war.id, war] as const)));
  return [...wars.values()].flatMap(({ id, belligerents }) => {
    const drawnIn = belligerents.filter(({ drawn }) => drawn === history.number);
    if (drawnIn.length === 0) return [];
    if (drawnIn.length === belligerents.length) return `🔥 This opens war ${id}`;
    return `🔥 This brings ${shortened(listed(drawnIn.map(({ name }) => name)), 80)} into war ${id}`;
  });
}

/** Warns when a fight has more survivors than their nation has on the ledger, as after it was adjusted in mid-fight. */
function spentMarks(history: History): Line[] {
  const { movements = [], engagements = [] } = (history.steps.length > 1 && history.latest.body.ledger) || {};
  return movements.flatMap(({ nation, name, total }) => {
    const fought = engagements.find((row) => row.nation === nation);
    const spent = fought ? fought.committed - fought.losses - total : 0;
    return spent > 0 ? `⚠️ ${grouped(spent)} of ${name}'s survivors are not on the ledger` : [];
  });
}

/** What each nation and army had just after this battle last changed it. */
export function remainderLines(history: History): Line[] {
  const changes = changesOf(history);
  const nations = new Map<number, { name: string; troops?: number; units?: Units }>();
  for (const { movements = [], unitsLeft = [] } of changes) {
    for (const { nation, name, total } of movements)
      nations.set(nation, { ...nations.get(nation), name, troops: total });
    for (const { nation, name, units } of unitsLeft) nations.set(nation, { ...nations.get(nation), name, units });
  }
  const armies = new Map(changes.flatMap(({ armies = [] }) => armies.map((army) => [army.id, army] as const)));
  return [
    ...[...nations.values()].map(({ name, troops, units = {} }) => {
      const left = troops === undefined ? writeUnits(units) || "no units" : writeBriefly({ troops, units });
      return `${name} has ${shortened(left, 200)} left in all`;
    }),
    ...[...armies.values()].flatMap((army) => (army.disbanded ? [] : `${army.name} has ${writeHolding(army)} left`)),
  ];
}

export function describeArmy(army: Army): string {
  return `${writeHolding(army)}${army.place === null ? "" : ` · ${army.place}`}`;
}
