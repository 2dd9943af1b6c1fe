import type { Logged } from "../../log/entry.ts";
import type { Engagement, LedgerChange, Movement } from "../../log/ledger.ts";
import { nameKey } from "../../reading/names.ts";
import { compiledOnce, MOST_LISTED } from "../compiled.ts";
import type { Records } from "../schema.ts";
import { putArmies } from "./armies.ts";
import { putCalendar } from "./calendar.ts";
import { engagementsIn, putEngagements } from "./engagements.ts";
import { noteHandover } from "./handovers.ts";
import type { MovementRow } from "./movements.ts";
import { type Nation, nationsNumbered, noteRename, putNations } from "./nations.ts";
import { chunks } from "./rows.ts";
import type { Sums } from "./schema.ts";
import { adoptWars, putWar } from "./wars.ts";

const NOTHING: Sums = {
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

const SUM_OF: Record<Movement["cause"], keyof Sums> = {
  add: "granted",
  import: "granted",
  adjust: "granted",
  battle: "lost",
  amend: "lost",
  void: "lost",
  return: "returned",
  replenish: "replenished",
};

const insertMovements = compiledOnce(({ db }, rows: MovementRow[]) => db.insertInto("movements").values(rows));

export async function applyLedger(records: Records, entry: Logged, change: LedgerChange): Promise<void> {
  const { server } = records;
  const {
    nations = [],
    movements = [],
    unitMovements = [],
    armies = [],
    engagements = [],
    wars = [],
    calendar,
  } = change;
  const ids = [
    ...nations.map(({ id }) => id),
    ...[...movements, ...unitMovements, ...engagements].map(({ nation }) => nation),
  ];
  const touched = new Map((await nationsNumbered(records, ids)).map((nation) => [nation.id, nation]));
  const nationOf = (id: number): Nation => {
    const nation = touched.get(id);
    if (!nation) throw new Error(`Entry ${entry.seq} names nation ${id}, which is not registered`);
    return nation;
  };

  const at = Date.parse(entry.body.at);
  for (const particulars of nations) {
    const before = touched.get(particulars.id);
    if (before && before.name !== particulars.name) await noteRename(records, before, particulars.name, entry.seq);
    if (before?.owner && before.owner !== particulars.owner) {
      await noteHandover(records, { nation: before.id, seq: entry.seq, at, owner: before.owner });
    }
    touched.set(particulars.id, {
      units: {},
      seq: entry.seq,
      ...NOTHING,
      ...before,
      ...particulars,
      aliases: particulars.aliases ?? [],
      key: nameKey(particulars.name),
    });
  }

  const lines = movements.map((movement): MovementRow => {
    const { nation, amount, total, cause, battle = null, reason = null } = movement;
    return { server, nation, line: post(nationOf(nation), movement), at, amount, total, cause, battle, reason };
  });
  for (const some of chunks(lines, MOST_LISTED)) await insertMovements(records, some);

  for (const { nation, unit, total } of unitMovements)
    nationOf(nation).units = { ...nationOf(nation).units, [unit]: total };
  await putArmies(records, armies);

  const placeOf = ({ battle, nation }: Engagement): string => `${battle} ${nation}`;
  const replaced = new Set(engagements.map(placeOf));
  for (const earlier of await engagementsIn(
    records,
    engagements.map(({ battle }) => battle),
  )) {
    if (replaced.has(placeOf(earlier))) carry(nationOf(earlier.nation), earlier, -1);
  }
  for (const engagement of engagements) carry(nationOf(engagement.nation), engagement, 1);
  await putEngagements(records, engagements);
  await putNations(records, [...touched.values()]);

  await adoptWars(
    records,
    [...touched.values()].filter(({ seq }) => seq === entry.seq),
  );
  for (const war of wars) await putWar(records, war);
  if (calendar) await putCalendar(records, calendar, entry.seq);
}

/** Adds a movement to the nation's sums, and gives its line number. */
function post(nation: Nation, { amount, total, cause }: Movement): number {
  if (total < 0 || nation.troops + amount !== total)
    throw new Error(`A movement of nation ${nation.id} does not add up`);
  nation.troops = total;
  nation[SUM_OF[cause]] += SUM_OF[cause] === "lost" ? -amount : amount;
  nation.lines += 1;
  return nation.lines;
}

function carry(nation: Nation, { state, committed, missing, wounded }: Engagement, sign: 1 | -1): void {
  if (state === "open") nation.committed += sign * committed;
  nation.missing += sign * missing;
  nation.wounded += sign * wounded;
}
