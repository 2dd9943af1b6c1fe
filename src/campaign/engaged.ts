import type { Side } from "../engine/sides.ts";
import { SIDES } from "../engine/sides.ts";
import type { LoggedAs } from "../log/entry.ts";
import type { Army } from "../log/ledger.ts";
import { partiesIn } from "../log/orders.ts";
import { unfinishedOf } from "./engagements.ts";
import { fightsNamed, readinessOf } from "./free.ts";
import type { FiledOrder, Game, Nation } from "./game.ts";
import type { Holder } from "./muster/roster.ts";
import { ordersThatAre } from "./time/turns.ts";

/** Why an army is not to be edited or disbanded just now. `member` is told, so no sealed order counts but theirs or their nation's. */
export function whyEngaged(game: Game, { nation, army }: Required<Holder> & { army: Army }, member: string): string[] {
  const { fights } = readinessOf({ nation, army }, [], unfinishedOf(game, [nation.id]));
  const involving = (side: Side, ...states: FiledOrder["state"][]): LoggedAs<"order">[] =>
    ordersThatAre(game, ...states).filter(({ body }) =>
      partiesIn(body.input, side).some((party) => party.army?.id === army.id),
    );
  const known = involving("attacker", "sealed").filter(({ body }) => body.by === member || nation.owner === member);
  return [
    fights.length > 0 && `${army.name} is in an unfinished fight, ${fightsNamed(fights)}.`,
    known.length + involving("attacker", "opened").length > 0 && `${army.name} has an order.`,
    involving("defender", "opened").length > 0 && `${army.name} is the target of an opened order.`,
    game.close?.body.plan.some(({ armies }) => armies?.includes(army.id)) && `${army.name} is in this turn's plan.`,
  ].flatMap((reason) => reason || []);
}

/** The same for what a nation holds outside its armies, which forming or filling an army would change. */
export function whyReserveEngaged(game: Game, nation: Nation): string[] {
  const sendsReserve = ({ body }: LoggedAs<"order">): boolean =>
    SIDES.some((side) =>
      partiesIn(body.input, side).some(({ army }, index) => !army && body.nations[side][index] === nation.id),
    );
  return ordersThatAre(game, "opened").some(sendsReserve)
    ? [`An opened order involves what ${nation.name} has outside its armies.`]
    : [];
}
