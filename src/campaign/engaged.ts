import type { Army } from "../log/ledger.ts";
import { unfinishedOf } from "../store/ledger/engagements.ts";
import type { Nation } from "../store/ledger/nations.ts";
import type { Records } from "../store/schema.ts";
import { type OrderRow, orderRows } from "../store/turns.ts";
import { fightsNamed, readinessOf } from "./free.ts";
import type { Holder } from "./muster/roster.ts";
import { awaitingRoll } from "./time/turns.ts";

/** Why an army is not to be edited or disbanded just now. `member` is told, so no sealed order counts but theirs or their nation's. */
export async function whyEngaged(
  records: Records,
  { nation, army }: Required<Holder> & { army: Army },
  member: string,
): Promise<string[]> {
  const { fights } = readinessOf({ nation, army }, [], await unfinishedOf(records, [nation.id]));
  const rows = (await orderRows(records, { nation: nation.id, states: ["sealed", "opened"] })).filter(
    (row) => row.army === army.id,
  );
  const isKnown = ({ state, author }: OrderRow): boolean =>
    state === "opened" || author === member || nation.owner === member;
  return [
    fights.length > 0 && `${army.name} is in an unfinished fight, ${fightsNamed(fights)}.`,
    rows.some((row) => row.side === "attacker" && isKnown(row)) && `${army.name} has an order.`,
    rows.some(({ side, state }) => side === "defender" && state === "opened") &&
      `${army.name} is the target of an opened order.`,
    (await awaitingRoll(records))?.body.plan.some(({ armies }) => armies?.includes(army.id)) &&
      `${army.name} is in this turn's plan.`,
  ].flatMap((reason) => reason || []);
}

/** The same for what a nation holds outside its armies, which forming or filling an army would change. */
export async function whyReserveEngaged(records: Records, nation: Nation): Promise<string[]> {
  const rows = await orderRows(records, { nation: nation.id, states: ["opened"] });
  return rows.some(({ army }) => army === null)
    ? [`An opened order involves what ${nation.name} has outside its armies.`]
    : [];
}
