// The three commands that give an order: /move, /order and /hold.

import { z } from "zod";
import type { Holder } from "../../campaign/muster/roster.ts";
import { commitmentsOf } from "../../campaign/parts.ts";
import { findPlace } from "../../campaign/places.ts";
import { openTurn } from "../../campaign/time/turns.ts";
import { type Line, mention } from "../../cards/message.ts";
import { NO_NAMES, orderCard, orderLine } from "../../cards/orders.ts";
import { type Holding, isEmpty, unitsAmong } from "../../engine/holding.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Action, Options, Ruleset } from "../../engine/ruleset.ts";
import { groundOf } from "../../engine/ruleset.ts";
import type { Choices } from "../../engine/turn.ts";
import { proofCode } from "../../log/code.ts";
import type { LoggedAs } from "../../log/entry.ts";
import { isOrder } from "../../log/turns.ts";
import { attempt } from "../../reading/attempt.ts";
import { type FieldInfo, field, type Suggestion, text } from "../../reading/fields.ts";
import { optionsOf } from "../../reading/input.ts";
import { matching } from "../../reading/names.ts";
import {
  choiceOptions,
  choicesIn,
  isCountOption,
  parseChoices,
  suggestNamedValues,
  writeChoice,
} from "../../reading/turn-options.ts";
import { forceOf, idOf, ownerOf } from "../../turns/board.ts";
import { boardFor } from "../../turns/changes.ts";
import { destinationsOf, gameOrdered, giveOrder, nextPlaceOf, type Prospect, type Wish } from "../../turns/orders.ts";
import { ordersOf, withdrawOrder } from "../../turns/sealing.ts";
import { turnGame } from "../../turns/settings.ts";
import { title } from "../battle/battle.ts";
import { type Call, type Command, defineCommand, numberIn, type Press, type Reply } from "../framework/command.ts";
import { record } from "../framework/record.ts";
import { authorOf, forceNamed, offerForces } from "./forces.ts";
import { doneButton, turnReply } from "./show.ts";

export const PROSPECTS: Record<Exclude<Prospect["is"], "battle">, string> = {
  move: "It is a move, with no battle.",
  hold: "It stays where it is, and defends.",
  search: "The fleets will search for each other, and fight if they meet.",
  "called-off": "⚠️ As things stand it is far too weak, and will be called off unless others join it.",
  unopposed: "As things stand, nobody defends it.",
  overrun: "As things stand it overruns the defenders, with no battle.",
};

/** A name, which is read once the ledger is at hand. */
function forceField(description: string, example: string, more: Partial<FieldInfo> = {}): z.ZodType<string> {
  return field({ type: "text", description, example, ...more }, String, text(description, example));
}

const force = forceField("An army, or a nation and a count from its reserve", "First Army", { counts: true });
const choices = text("What its commander decides", "gas: yes").optional();

/** The receipt for what one command sealed. An open order is shown to all. */
export function sealedReply(call: Call, entries: LoggedAs<"sealed">[], lines: Line[]): Reply {
  const orders = entries.flatMap((entry) => (isOrder(entry.body.content) ? { entry, order: entry.body.content } : []));
  const [first, ...others] = orders;
  if (!first) throw new Error("A receipt is for an order");
  const { hash, hidden, body } = first.entry;
  const card = orderCard(first.entry, first.order, call.catalogue);
  const more = others.map(
    ({ entry, order }): Line => [
      { strong: orderLine(order, { names: entry.body.names ?? NO_NAMES, catalogue: call.catalogue }) },
    ],
  );
  const secrecy = hidden
    ? "🔒 Only you can read it until the turn closes."
    : `Given by ${mention(call.member)}, who plays, and so in the open.`;
  const withdrawing = orders.map(({ entry }, index) => ({
    id: `withdraw-order:${entry.seq}`,
    label: others.length > 0 ? `Withdraw ${index + 1}` : "Withdraw",
  }));
  return {
    text: hidden ? `Your order for turn ${body.turn} is sealed` : `An open order for turn ${body.turn}`,
    card: { ...card, lead: [...card.lead, ...more, ...lines, secrecy] },
    buttons: [...withdrawing, ...(hidden ? [{ id: "aim", label: "Another order" }, doneButton(body.turn)] : [])],
    ...(hidden ? { private: true } : { announces: true }),
    data: { code: proofCode(hash), turn: body.turn, order: first.order },
  };
}

async function give(call: Call, ruleset: Ruleset | undefined, wish: Wish): Promise<Reply> {
  const { entry, order, prospect, replaced } = await record(call, (log) =>
    giveOrder(log, authorOf(call), ruleset, wish),
  );
  const enemy = order.type !== "hold" && call.game.nations.get(order.declares ?? 0);
  return sealedReply(
    call,
    [entry],
    [
      prospect.is === "battle" ? "Both sides fight as they then stand." : PROSPECTS[prospect.is],
      ...(enemy ? [`It declares war on ${enemy.name}.`] : []),
      ...(replaced.length > 0
        ? [replaced.length > 1 ? `It replaces ${replaced.length} earlier orders.` : "It replaces its earlier order."]
        : []),
    ],
  );
}

/** The games whose choices an order may give: the turn's, or all that are on until that is settled. */
function gamesOf({ game, setup }: Call): Ruleset[] {
  const settled = turnGame(game.settings, setup.games);
  return settled ? [settled] : setup.games;
}

function offerChoices(holds: boolean): (typed: string, call: Call) => Promise<Suggestion[]> {
  return async (typed, call) => suggestNamedValues(typed, choicesIn(gamesOf(call), holds));
}

async function offerDestinations(typed: string, call: Call, options: Options): Promise<Suggestion[]> {
  const board = boardFor(call.game, call.setup.games);
  const named = attempt(() => forceNamed(call, String(options.force ?? ""), board.ground));
  const moving = named instanceof Refusal ? undefined : forceOf(board, idOf(named));
  const own = ordersOf(call.game, call.catalogue, call.member);
  const places = moving
    ? [...destinationsOf(board, moving, nextPlaceOf(board, moving, own)).keys()]
    : [...call.game.places.values()];
  const byName = new Map(places.map((place) => [place.name, place]));
  return matching(typed, [...byName.keys()]).map((value) => {
    const place = byName.get(value);
    return {
      value,
      meaning: place?.sea ? "sea" : (call.game.nations.get(ownerOf(board, place) ?? 0)?.name ?? "no owner"),
    };
  });
}

export const move: Command = defineCommand({
  name: "move",
  description: "Order a force to a place on the map: a move, or an attack",
  who: "anyone",
  private: true,
  input: z.object({ force, to: text("The place", "Verdun"), choices }),
  suggest: { force: offerForces, to: offerDestinations, choices: offerChoices(false) },
  run(input, call) {
    openTurn(call.game);
    if (call.game.places.size === 0) {
      throw new Refusal("This server has no map. Use /order to attack, and /army edit to change an army's place.");
    }
    const ruleset = gameOrdered(call.game, call.setup.games);
    const named = forceNamed(call, input.force, groundOf(ruleset));
    return give(call, ruleset, {
      type: "move",
      ...idOf(named),
      sends: named.sends,
      to: findPlace(call.game, input.to).id,
      choices: parseChoices(input.choices ?? "", choicesIn([ruleset], false)),
      ruleset: ruleset.id,
    });
  },
});

export const hold: Command = defineCommand({
  name: "hold",
  description: "Order a force to stay, and say how it will defend",
  who: "anyone",
  private: true,
  input: z.object({ force: text("An army, or a nation for its reserve", "First Army"), choices }),
  suggest: { force: offerForces, choices: offerChoices(true) },
  run(input, call) {
    openTurn(call.game);
    const games = gamesOf(call);
    const chosen = parseChoices(input.choices ?? "", choicesIn(games, true));
    const ruleset = games.length === 1 ? games[0] : undefined;
    return give(call, ruleset, { type: "hold", ...idOf(forceNamed(call, input.force)), choices: chosen });
  },
});

/** What the options such as `attacker-ships` and `zeppelins` send from a reserve. */
function countedIn(
  ruleset: Ruleset,
  action: Action,
  options: Options,
  sides: Record<"attacker" | "defender", Holder>,
): Holding | undefined {
  const given = optionsOf(action.input).filter(
    (option) => isCountOption(ruleset, option) && options[option.name] !== undefined,
  );
  if (given.length === 0) return undefined;
  const input = {
    ...Object.fromEntries(given.map(({ name }) => [name, options[name]])),
    attacker: { name: sides.attacker.nation.name },
    defender: { name: sides.defender.nation.name },
  };
  const units = unitsAmong(
    commitmentsOf({ ruleset, action, input, settings: {} }, null).attacker[0]?.brings.units ?? {},
  );
  if (isEmpty({ troops: 0, units }))
    throw new Refusal("That sends nothing. Leave the counts out to send all that there is.");
  return { troops: 0, units };
}

export function orderCommand(ruleset: Ruleset, action: Action): Command {
  const offered = choiceOptions(ruleset, action);
  const counts = optionsOf(action.input).filter((option) => isCountOption(ruleset, option));
  // A choice that is left out is not recorded, so it has no default here.
  const chosen = [...offered].map(([option, { schema }]) => [
    option,
    schema instanceof z.ZodDefault ? z.optional(schema.unwrap()) : schema,
  ]);
  return defineCommand({
    name: `order ${ruleset.id} ${action.id}`,
    description: action.description,
    who: "anyone",
    private: true,
    ruleset,
    input: z.object({
      attacker: forceField("An army, or a nation's reserve", "First Army", { counts: true, nations: () => [] }),
      defender: forceField("An army, or a nation's reserve", "Verdun Corps", { nations: () => [] }),
      ...Object.fromEntries(chosen),
      ...Object.fromEntries(counts.map(({ name }) => [name, action.input.shape[name]])),
      title,
    }),
    run(options: Options, call) {
      openTurn(call.game);
      gameOrdered(call.game, call.setup.games, ruleset);
      const attacker = forceNamed(call, String(options.attacker), action);
      const defender = forceNamed(call, String(options.defender), action);
      if (defender.sends) {
        throw new Refusal(
          "Give the army's or nation's name alone. Its strength and traits come from the ledger.",
          "defender",
        );
      }
      const choices: Choices = Object.fromEntries(
        [...offered].flatMap(([option, { name }]) =>
          options[option] === undefined ? [] : [[name, writeChoice(options[option])]],
        ),
      );
      return give(call, ruleset, {
        type: "attack",
        ...idOf(attacker),
        sends: attacker.sends ?? countedIn(ruleset, action, options, { attacker, defender }),
        action: action.id,
        target: idOf(defender),
        choices,
        ruleset: ruleset.id,
        title: z.string().optional().parse(options.title),
      });
    },
  });
}

/** `withdraw-order:<order>` */
export const withdrawOrderPress: Press = {
  verb: "withdraw-order",
  async run([argument], call) {
    const seq = numberIn(argument);
    const wasSealed = call.game.sealed.has(seq);
    const withdrawn = await record(call, (log) => withdrawOrder(log, authorOf(call), seq));
    const text =
      withdrawn.length > 1 ? "That order is withdrawn, with the steps after it." : "That order is withdrawn.";
    if (!wasSealed) return { text: `${mention(call.member)} has withdrawn an open order.`, announces: true };
    return { ...(await turnReply(call)), text: `${text} Nobody will ever read it.`, replaces: true };
  },
};
