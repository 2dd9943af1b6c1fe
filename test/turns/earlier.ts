// Writes a turn as an earlier release did, whose commands are gone.
import { append } from "../../src/campaign/chain.ts";
import { setupOf } from "../../src/log/history.ts";
import { drawLots } from "../../src/log/orders.ts";
import { declareBattle } from "../../src/reading/input.ts";
import { deriveSeed, newSecret } from "../../src/rng/seed.ts";
import { games } from "../../src/rulesets/index.ts";

export function earlierRelease({ store, server, clock }) {
  const write = (kind, by, bodyOf, placing = {}) =>
    store.write(server, (log) => {
      const signature = { by, at: new Date(clock).toISOString(), interaction: `earlier ${log.game.seq}` };
      const { turn, date } = log.game.calendars.at(-1).calendar;
      return append(log, { kind, body: { ...signature, ...bodyOf({ ...log, ...signature, turn, date }) } }, placing);
    });
  return {
    write,
    /** `options` have each side as a list of parties. */
    order(by, rule, options) {
      const [game, id] = rule.split(" ");
      const ruleset = games.find((one) => one.id === game);
      const action = ruleset.actions.find((one) => one.id === id);
      const bodyOf = ({ game: { nations }, turn }) => {
        const idsOf = (side) =>
          [options[side]].flat().map(({ name }) => [...nations.values()].find((one) => one.name === name).id);
        const ids = { attacker: idsOf("attacker"), defender: idsOf("defender") };
        return { ...setupOf(declareBattle(ruleset, action, options)), salt: newSecret(), turn, nations: ids };
      };
      return write("order", by, bodyOf, { hidden: true });
    },
    /** A turn with this one order. */
    close: (by, { seq, body: { ruleset, action } }) =>
      write("close", by, ({ secret, interaction, turn, date }) => {
        const seed = deriveSeed(secret, interaction);
        return {
          turn,
          date,
          secret,
          seed,
          lots: drawLots(seed, 1),
          orders: [seq],
          unopened: [],
          plan: [{ ruleset, action, orders: [seq] }],
        };
      }),
  };
}
