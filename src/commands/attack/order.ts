// Giving an order a tap at a time: a force, then what it can reach, then the odds. The buttons' ids hold each answer.

import { z } from "zod";
import { workOutOdds } from "../../battles/long/runs.ts";
import { fullName } from "../../campaign/muster/roster.ts";
import { servingNations } from "../../campaign/nations.ts";
import { openTurn } from "../../campaign/time/turns.ts";
import type { Button, Line } from "../../cards/message.ts";
import { oddsHeadline, oddsSections } from "../../cards/odds.ts";
import { orderLine } from "../../cards/orders.ts";
import { termsSections } from "../../cards/request.ts";
import { isEmpty, together } from "../../engine/holding.ts";
import { openingOf } from "../../engine/play.ts";
import { Refusal, unknownButton } from "../../engine/refusal.ts";
import type { Action, Battle, Options, Ruleset } from "../../engine/ruleset.ts";
import { canBeOrdered } from "../../engine/ruleset.ts";
import type { Choices } from "../../engine/turn.ts";
import { capitalised } from "../../engine/words.ts";
import { forceKey, type Order } from "../../log/turns.ts";
import { attempt } from "../../reading/attempt.ts";
import { writeHolding } from "../../reading/holding.ts";
import { optionsOf } from "../../reading/input.ts";
import { choiceOptions, choicesIn, writeNamedValues } from "../../reading/turn-options.ts";
import { garrisonOf } from "../../turns/attack.ts";
import {
  type Board,
  boardOf,
  canFight,
  drawsOf,
  type Force,
  forceOf,
  forcesOf,
  hasShips,
  idOf,
  ownerOf,
} from "../../turns/board.ts";
import {
  allThatSuits,
  destinationsOf,
  enemyMade,
  nextPlaceOf,
  previewOf,
  unsentOf,
  type Wish,
  warWarning,
} from "../../turns/orders.ts";
import { namesIn, ordersOf } from "../../turns/sealing.ts";
import { turnGame } from "../../turns/settings.ts";
import { termsOf } from "../../turns/terms.ts";
import { playable } from "../../turns/turn.ts";
import { type Call, type Field, type Invocation, numberIn, type Press, type Reply } from "../framework/command.ts";
import { saveDraft } from "../framework/drafts.ts";
import { countCostly } from "../framework/record.ts";
import { currentSettings } from "../framework/server-setup.ts";
import { forceNamed, orderableForces } from "../turn/forces.ts";
import { PROSPECTS } from "../turn/order.ts";
import { pagesOf } from "./forms.ts";
import { answerButtons, type Offer } from "./screens.ts";

/** Something that a force can be ordered to do. */
interface Aim extends Offer {
  wish: Wish;
  action?: Action | undefined;
  /** What the command calls its place or its target. */
  target?: string;
}

interface Ordering {
  call: Call;
  ruleset: Ruleset;
  board: Board;
  own: Order[];
}

const BY_HAND: Button = { id: "attack-by-hand", label: "A battle outside the turn" };

function keyOf({ nation, army }: Force): string {
  return army ? `a${army.id}` : `r${nation.id}`;
}

function question(prompt: string, offers: Offer[], prefix: string, page: number, more: Button[]): Reply {
  const { buttons, details, footer } = answerButtons(offers, prefix, `${prefix}:page`, page);
  return {
    text: `Order: ${prompt}`,
    card: { title: "Order", tone: "waiting", lead: [[{ strong: prompt }], ...details], footer },
    buttons: [...buttons, ...more],
    private: true,
    data: { prompt },
  };
}

/** `aim[:<game>[:<force>[:<aim>[:form]]]]`, where `page:<number>` may follow any question. */
export async function orderScreen(call: Call, args: string[] = [], fields?: Options): Promise<Reply> {
  openTurn(call.game);
  const turning = args.at(-2) === "page";
  const [gameId, forceId, aimId, deed] = turning ? args.slice(0, -2) : args;
  const page = turning ? numberIn(args.at(-1)) : 1;

  const settled = turnGame(call.game.settings, call.setup.games);
  const games = (settled ? [settled] : call.setup.games).filter((game) =>
    game.actions.some((action) => canBeOrdered(game, action)),
  );
  const ruleset = games.find(({ id }) => id === gameId) ?? (games.length === 1 ? games[0] : undefined);
  if (!ruleset) {
    const last = call.game.battles.findLast(
      ({ hidden, ruleset }) => !hidden && games.some(({ id }) => id === ruleset),
    )?.ruleset;
    const sorted = games.toSorted((a, b) => Number(b.id === last) - Number(a.id === last));
    return question(
      "Which game?",
      sorted.map(({ id, name }) => ({ key: id, label: name })),
      "aim",
      page,
      [BY_HAND],
    );
  }

  const board = boardOf(call.game, ruleset);
  const ordering = { call, ruleset, board, own: ordersOf(call.game, call.catalogue, call.member) };
  const forces = forcesToOrder(ordering);
  if (forces.length === 0) {
    return question("You have no force to order. /army add forms an army, once you own a nation.", [], "aim", 1, [
      BY_HAND,
    ]);
  }
  const force = forces.find((one) => keyOf(one) === forceId) ?? (forces.length === 1 ? forces[0] : undefined);
  const prefix = `aim:${ruleset.id}`;
  if (!force)
    return question(
      "Which force?",
      forces.map((one) => offerOf(ordering, one)),
      prefix,
      page,
      [BY_HAND],
    );

  const aims = aimsOf(ordering, force);
  const aim = aims.find(({ key }) => key === aimId);
  const back = forces.length > 1 ? { id: prefix, label: "Back" } : BY_HAND;
  if (!aim) {
    const from = nextPlaceOf(board, force, ordering.own);
    const prompt = `What does ${force.army?.name ?? force.nation.name} do${from ? `, from ${from.name}` : ""}?`;
    return question(prompt, aims, `${prefix}:${keyOf(force)}`, page, [back]);
  }
  if (deed !== undefined && deed !== "form") throw unknownButton();
  return review(ordering, force, aim, `${prefix}:${keyOf(force)}`, deed === "form" ? (fields ?? "ask") : {});
}

export const aimPress: Press = {
  verb: "aim",
  // The first screen leaves a receipt or /turn show as it is.
  run: async (args, call, fields) => ({ ...(await orderScreen(call, args, fields)), replaces: args.length > 0 }),
};

/** Those with no order yet come first. */
function forcesToOrder({ call, board, own, ruleset }: Ordering): Force[] {
  const raids = ruleset.actions.filter(({ id }) => ruleset.turn?.raids?.[id]);
  const isOfUse = ({ army, holding }: Force): boolean =>
    army !== undefined ||
    (!board.hasMap || board.reserveFights
      ? !isEmpty(holding)
      : raids.some((action) => !isEmpty(allThatSuits(board, action, holding) ?? together([]))));
  const ordered = new Set(own.flatMap((order) => ("step" in order ? forceKey(order) : [])));
  const rank = (force: Force): number =>
    2 * Number(force.nation.owner !== call.member) + Number(ordered.has(forceKey(idOf(force))));
  return orderableForces(call, board)
    .filter(isOfUse)
    .sort((a, b) => rank(a) - rank(b));
}

function offerOf({ call, own }: Ordering, force: Force): Offer {
  const { nation, army, holding } = force;
  const hasOrder = own.some((order) => "step" in order && forceKey(order) === forceKey(idOf(force)));
  return {
    key: keyOf(force),
    label: army && nation.owner === call.member ? army.name : fullName(force),
    detail: [writeHolding(holding), army ? army.place : "in reserve", hasOrder && "has an order"]
      .filter(Boolean)
      .join(" · "),
  };
}

/** Attacks on enemies come first, then moves and holding, then what would start a war. */
function aimsOf(ordering: Ordering, force: Force): Aim[] {
  const { board, ruleset, own, call } = ordering;
  const common = { ...idOf(force), choices: {}, ruleset: ruleset.id };
  const canMarch = board.hasMap && (force.army || board.reserveFights);
  const places = canMarch ? [...destinationsOf(board, force, nextPlaceOf(board, force, own))] : [];
  const marches = places.flatMap(([place, route]): (Aim & { rank: number })[] => {
    const owner = ownerOf(board, place);
    const isMove = place.sea || board.friendly(force.nation.id, owner);
    if (isMove ? !force.army : !canFight(board, board.ground, force.holding)) return [];
    const garrison = place.sea ? [] : garrisonOf(board, place, (id) => forceOf(board, id));
    const held = together(garrison.map(({ holding }) => holding));
    const isEnemy = board.atWar(force.nation.id, owner);
    const detail = [
      place.sea
        ? "sail there"
        : isMove
          ? "move"
          : `attack ${call.game.nations.get(owner ?? 0)?.name ?? "unowned land"}`,
      !isMove && (isEmpty(held) ? "undefended" : writeHolding(held)),
      !isMove && owner !== null && !isEnemy && "at peace",
      route === "sea" && !place.sea && "by sea",
    ];
    const rank = isEnemy ? 0 : isMove || owner === null ? 2 : 4;
    const wish: Wish = { ...common, type: "move", to: place.id };
    return [
      {
        key: `p${place.id}`,
        label: place.name,
        detail: detail.filter(Boolean).join(" · "),
        rank,
        wish,
        action: isMove ? undefined : board.ground,
        target: place.name,
      },
    ];
  });

  const others = forcesOf(
    board,
    servingNations(call.game).filter(({ id }) => id !== force.nation.id),
  );
  const actions = ruleset.actions.filter(
    (action) => canBeOrdered(ruleset, action) && !(board.hasMap && action === board.ground),
  );
  const attacks = actions.flatMap((action) =>
    targetsOf(ordering, force, action, others).map((target) => {
      const isEnemy = board.atWar(force.nation.id, target.nation.id);
      const isRaid = ruleset.turn?.raids?.[action.id];
      const wish: Wish = { ...common, type: "attack", action: action.id, target: idOf(target) };
      return {
        key: `${ruleset.actions.indexOf(action)}${keyOf(target)}`,
        label: `${action === board.ground ? "" : `${capitalised(action.id)}: `}${fullName(target)}`,
        detail: [!isRaid && writeHolding(target.holding), target.army?.place, isEnemy ? "at war" : "at peace"]
          .filter(Boolean)
          .join(" · "),
        rank: isEnemy ? Number(action !== board.ground) : 5,
        wish,
        action,
        target: fullName(target),
      };
    }),
  );
  const hold = {
    key: "hold",
    label: "Hold",
    detail: "stay, and say how to defend",
    rank: 3,
    wish: { ...idOf(force), type: "hold", choices: {} },
  } as const;
  return [...marches, ...attacks, hold].sort((a, b) => a.rank - b.rank);
}

/** Those of `others` at which this force could aim an action. A closer look comes when one is picked. */
function targetsOf({ board, ruleset }: Ordering, force: Force, action: Action, others: Force[]): Force[] {
  const sent = allThatSuits(board, action, force.holding);
  if ((sent && isEmpty(sent)) || !canFight(board, action, force.holding)) return [];
  if (ruleset.turn?.raids?.[action.id]) return others.filter(({ army }) => !army);
  const here = board.placeCalled(force.army?.place);
  if (ruleset.turn?.navy?.orders.includes(action.id)) {
    const isNear = ({ army }: Force): boolean => {
      const there = board.placeCalled(army?.place);
      return (
        !board.hasMap ||
        (here !== undefined && there !== undefined && (here === there || here.neighbours.includes(there.id)))
      );
    };
    return others.filter((other) => hasShips(board, other.holding) && isNear(other));
  }
  const reach = board.hasMap ? destinationsOf(board, force, here) : undefined;
  const isInReach = ({ army }: Force): boolean => {
    const there = board.placeCalled(army?.place);
    return !reach || (there ? there === here || reach.has(there) : board.reserveFights);
  };
  return others.filter(
    (other) => (other.army || !isEmpty(other.holding)) && canFight(board, action, other.holding) && isInReach(other),
  );
}

/** The ordinary command that gives this order, so that all its rules hold. */
function invocationOf(
  { ruleset }: Ordering,
  force: Force,
  { wish, action, target }: Aim,
  count: string,
  choices: Choices,
): Invocation {
  const name = count ? `${fullName(force)}: ${count}` : fullName(force);
  const written = writeNamedValues(choices) || undefined;
  if (wish.type === "hold") return { command: "hold", options: { force: name, choices: written } };
  if (wish.type === "move" || !action)
    return { command: "move", options: { force: name, to: target, choices: written } };
  const options = [...choiceOptions(ruleset, action)].map(([option, choice]) => [option, choices[choice.name]]);
  return {
    command: `order ${ruleset.id} ${action.id}`,
    options: { attacker: name, defender: target, ...Object.fromEntries(options) },
  };
}

/** `answers` are those of the form, which is opened instead if they are "ask". */
async function review(
  ordering: Ordering,
  force: Force,
  aim: Aim,
  prefix: string,
  answers: Options | "ask",
): Promise<Reply> {
  const { call, board, ruleset, own } = ordering;
  const { action } = aim;
  const bearing = action && new Set([...choiceOptions(ruleset, action).values()].map(({ name }) => name));
  const vocabulary = [...choicesIn([ruleset], aim.wish.type === "hold" && force.army !== undefined)].filter(
    ([name]) => bearing?.has(name) ?? true,
  );
  const offered = optionsOf(z.object(Object.fromEntries(vocabulary.map(([name, [schema]]) => [name, schema]))));
  const counts = !force.army && action && drawsOf(action);
  const [page] = pagesOf("Choices", [...offered], {}, currentSettings(call));
  const countField = {
    name: "count",
    label: "How many",
    optional: true,
    hint: writeHolding(unsentOf(board, force.nation.id, own)),
  };
  const fields: Field[] = [...(counts ? [countField] : []), ...(page?.fields ?? [])].slice(0, 5);
  const form = { id: `${prefix}:${aim.key}:form`, title: "Choices", fields };
  const isNeeded =
    answers !== "ask" &&
    action &&
    (page?.fields ?? []).some(
      ({ name, optional }) => !optional && fields.some((one) => one.name === name) && !answers[name],
    );
  if (answers === "ask" || isNeeded) return { form };

  const choices = Object.fromEntries(
    fields.flatMap(({ name, value }) => {
      const given = String(answers[name] ?? "").trim();
      return name === "count" || given === "" || given === value ? [] : [[name, given]];
    }),
  );
  const count = counts ? String(answers.count ?? "").trim() : "";
  const buttons = [
    ...(fields.length > 0 ? [{ id: form.id, label: counts ? "Count and choices" : "Choices" }] : []),
    { id: prefix, label: "Back" },
  ];
  const previewed = attempt(() => {
    const sends = count ? forceNamed(call, `${fullName(force)}: ${count}`, action).sends : undefined;
    return previewOf(board, { ...aim.wish, choices, ...(sends && { sends }) }, own);
  });
  if (previewed instanceof Refusal) {
    return {
      text: `Order: ⚠️ ${previewed.message}`,
      card: { title: "Order", tone: "bad", lead: [`⚠️ ${previewed.message}`] },
      buttons,
      private: true,
      refused: true,
    };
  }

  const { order, prospect } = previewed;
  const enemy = order.type === "hold" ? undefined : enemyMade(board, order);
  const warnings = enemy ? [warWarning(board, order.nation, enemy)] : [];
  const [clash] = prospect.is === "battle" ? prospect.clashes : [];
  const battle =
    clash &&
    playable(clash, (trying): Battle => {
      const terms = termsOf(board, trying).battle;
      openingOf(terms);
      return terms;
    });
  if (battle instanceof Refusal) throw battle;
  if (battle) countCostly(call);
  const odds = battle && (await workOutOdds(battle, call.server));
  const headline = battle && odds ? oddsHeadline(battle, odds) : prospect.is === "battle" ? "" : PROSPECTS[prospect.is];
  const draft = await saveDraft(call, {
    invocation: invocationOf(ordering, force, aim, count, choices),
    accepted: warnings,
  });
  const lead: Line[] = [
    [{ strong: orderLine(order, { names: namesIn(call.game, [order]), catalogue: call.catalogue }) }],
    headline,
    ...warnings.map((warning) => `⚠️ ${warning}`),
  ];
  return {
    text: `Order: ${headline}`,
    card: {
      title: "Order",
      tone: "waiting",
      lead,
      sections: battle && odds ? [...termsSections(battle), ...oddsSections(battle, odds)] : [],
      footer: [`Nothing is sealed yet${odds ? " · The odds are as the ledger now stands" : ""}`],
    },
    buttons: [{ id: `send:${draft}`, label: enemy ? "Order, and declare war" : "Order", style: "primary" }, ...buttons],
    private: true,
    data: { order, odds },
  };
}
