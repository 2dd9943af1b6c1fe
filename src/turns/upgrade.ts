// An earlier release sealed an order as a whole battle. One that is still sealed is played under the present rules.
import type { Game } from "../campaign/game.ts";
import { commitmentsOf } from "../campaign/parts.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { isEmpty } from "../engine/holding.ts";
import { SIDES } from "../engine/sides.ts";
import type { LoggedAs } from "../log/entry.ts";
import { restoreBattle } from "../log/history.ts";
import { partiesIn } from "../log/orders.ts";
import type { OrderContent } from "../log/turns.ts";
import { optionsOf } from "../reading/input.ts";
import { choiceOptions, isCountOption, writeChoice } from "../reading/turn-options.ts";
import { boardOf } from "./board.ts";

/** `dropped` names the options, or the parts of a force, that an order can no longer give. */
export function upgraded(
  game: Game,
  catalogue: Catalogue,
  { seq, body }: LoggedAs<"order">,
): { order: OrderContent; dropped: string[] } {
  const battle = restoreBattle(body, catalogue);
  const { ruleset, action, input } = battle;
  const [ours, theirs] = SIDES.map((side) => partiesIn(input, side));
  const [party] = ours ?? [];
  const army = party?.army?.id ?? null;
  const target = { nation: body.nations.defender[0] ?? 0, army: theirs?.[0]?.army?.id ?? null };

  const choices = choiceOptions(ruleset, action);
  const given = optionsOf(action.input).filter(
    ({ name, nations, default: usual }) => !nations && JSON.stringify(input[name]) !== JSON.stringify(usual),
  );
  const dropped = [
    ...given
      .filter((option) => !choices.has(option.name) && !(army === null && isCountOption(ruleset, option)))
      .map(({ name }) => name),
    ...(army !== null && party?.troops !== undefined && !party.all ? ["count"] : []),
    ...(party && "notes" in party ? ["notes"] : []),
    ...[ours, theirs].flatMap((parties = []) => parties.slice(1).map((ally) => ally.army?.name ?? ally.name)),
  ];

  const brings = commitmentsOf(battle, null).attacker[0]?.brings;
  const earlier = [...game.orders.values()].filter(
    ({ entry }) =>
      entry.kind === "order" && entry.seq < seq && partiesIn(entry.body.input, "attacker")[0]?.army?.id === army,
  );
  const common = {
    nation: body.nations.attacker[0] ?? 0,
    army,
    step: earlier.length + 1,
    choices: Object.fromEntries(
      given.flatMap(({ name }) => {
        const choice = choices.get(name);
        return choice ? [[choice.name, writeChoice(input[name])]] : [];
      }),
    ),
    ruleset: ruleset.id,
    sends: army === null && brings && !isEmpty(brings) ? brings : undefined,
    // Its battle would have begun a war, as its author knew.
    declares: target.nation,
    title: body.title,
  };
  const board = boardOf(game, ruleset);
  const land = action === board.ground ? board.placeCalled(game.armies.get(target.army ?? 0)?.place) : undefined;
  const order: OrderContent = land
    ? { ...common, type: "move", to: land.id }
    : { ...common, type: "attack", action: action.id, target };
  return { order, dropped };
}
