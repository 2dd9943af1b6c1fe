// What makes /turn show a player's home: their nation at a glance, and buttons for what they would otherwise type.

import { z } from "zod";
import { onSale, pricesOf } from "../../campaign/economy/trade.ts";
import { reserveOf } from "../../campaign/free.ts";
import type { Nation } from "../../campaign/game.ts";
import { fullName } from "../../campaign/muster/roster.ts";
import { armiesOf, servingNations } from "../../campaign/nations.ts";
import { signsFor } from "../../campaign/offers.ts";
import { placesOf, sortedPlaces } from "../../campaign/places.ts";
import { deadlineOf } from "../../campaign/time/deadline.ts";
import { relationsOf } from "../../campaign/war/relations.ts";
import { describeArmy } from "../../cards/campaign.ts";
import { deadlineLine } from "../../cards/deadline.ts";
import { firstFew } from "../../cards/forces.ts";
import type { Button, Line, Section } from "../../cards/message.ts";
import { offerLine } from "../../cards/offer.ts";
import { together, without } from "../../engine/holding.ts";
import { Refusal } from "../../engine/refusal.ts";
import { counted, grouped, listed, shortened } from "../../engine/words.ts";
import { codeDigits } from "../../log/code.ts";
import { writeHolding, writeUnit } from "../../reading/holding.ts";
import { nameKey } from "../../reading/names.ts";
import { armiesToCome, boardFor } from "../../turns/changes.ts";
import type { Call, Press } from "../framework/command.ts";
import { findCommand, numberIn } from "../framework/command.ts";
import { runCommand } from "../framework/run.ts";
import { authorOf } from "../turn/forces.ts";

const NATIONS_SHOWN = 3;
const ARMIES_SHOWN = 5;
/** Discord's limit on a select. */
const MAX_CHOICES = 25;

function ownNations({ game, member }: Call): Nation[] {
  return servingNations(game).filter(({ owner }) => owner === member);
}

export function homeLines(call: Call): Line[] {
  const due = deadlineOf(call.game);
  const joining = ownNations(call).length === 0 && !call.moderator;
  return [
    ...(due ? [deadlineLine(due)] : []),
    ...(joining ? [["You play no nation yet. Ask for one with ", { command: "nation claim" }]] : []),
  ];
}

export function homeSections(call: Call): Section[] {
  const { game } = call;
  const { atWar } = relationsOf(game);
  return ownNations(call)
    .slice(0, NATIONS_SHOWN)
    .map((nation) => {
      const armies = armiesOf(game, [nation.id]).map((army) => shortened(`${army.name}: ${describeArmy(army)}`, 90));
      const enemies = servingNations(game).flatMap(({ id, name }) => (atWar(nation.id, id) ? name : []));
      const facts = [
        shortened(writeHolding(nation), 200),
        game.places.size > 0 && counted(placesOf(game, [nation.id]).length, "place"),
      ];
      return {
        title: nation.name,
        lines: [
          facts.filter(Boolean).join(" · "),
          ...firstFew(armies, ARMIES_SHOWN),
          ...(enemies.length > 0 ? [`At war with ${shortened(listed(enemies), 120)}`] : []),
          ...(nation.alliance ? [`Alliance: ${nation.alliance}`] : []),
        ],
      };
    });
}

export function homeButtons(call: Call): Button[] {
  const { game, catalogue, setup } = call;
  const own = ownNations(call).slice(0, NATIONS_SHOWN);
  const each = (verb: string, label: string): Button[] =>
    own.map(({ id, name }) => ({
      id: `${verb}:${id}`,
      label: own.length > 1 ? shortened(`${label}: ${name}`, 80) : label,
    }));
  const { hasMap, reserveFights } = boardFor(game, setup.games);
  const offers = [...game.offers.values()].filter((offer) => signsFor(game, offer, call).length > 0);
  return [
    ...(pricesOf(game, catalogue).length > 0 ? each("buy", "Buy") : []),
    ...(hasMap && !reserveFights ? each("raise", "Raise an army") : []),
    ...offers
      .slice(0, NATIONS_SHOWN)
      .map(({ entry }) => ({ id: `show:${codeDigits(entry.hash)}`, label: shortened(offerLine(entry.body), 60) })),
  ];
}

function nationPressed({ game }: Call, id: string | undefined): Nation {
  const nation = game.nations.get(numberIn(id));
  if (!nation) throw new Refusal("That button is from an earlier season.");
  return nation;
}

/** `buy:<nation>` is /buy as a form. */
export const buyPress: Press = {
  verb: "buy",
  run([id], call, fields) {
    const nation = nationPressed(call, id);
    if (fields) return runCommand(call, findCommand(call.commands, "buy"), { what: fields.what, nation: nation.name });
    const prices = pricesOf(call.game, call.catalogue);
    const most = prices
      .map((price) => ({ kind: price.kind, count: price.affordable(nation.units) }))
      .filter(({ count }) => count > 0);
    const [first] = most;
    if (!first) throw new Refusal(`${nation.name} cannot afford anything yet. ${onSale(prices)}`);
    const description = shortened(
      `You can afford ${listed(
        most.map(({ kind, count }) => writeUnit(kind, count)),
        "or",
      )}`,
      100,
    );
    const what = { name: "what", label: "What to buy", description, value: writeUnit(first.kind, first.count) };
    return { form: { id: `buy:${id}`, title: "Buy", fields: [what] } };
  },
};

const raising = z.object({ name: z.string(), holds: z.string(), place: z.string().optional() });

/** The first of Army A to Army Z that is not among `taken`. */
function freeName(taken: readonly { name: string }[]): string {
  const keys = new Set(taken.map(({ name }) => nameKey(name)));
  return (
    [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `Army ${letter}`).find((name) => !keys.has(nameKey(name))) ?? ""
  );
}

/** `raise:<nation>` is /army add as a form, or /army edit for an army that the nation has already. */
export const raisePress: Press = {
  verb: "raise",
  run([id], call, fields) {
    const { game } = call;
    const nation = nationPressed(call, id);
    const armies = armiesOf(game, [nation.id]);
    if (fields) {
      const { name, holds, place } = raising.parse(fields);
      const army = armies.find((one) => nameKey(one.name) === nameKey(name));
      if (!army)
        return runCommand(call, findCommand(call.commands, "army add"), { nation: nation.name, name, holds, place });
      const more = holds.replace(/(^|, +|; *)(?=\d)/g, "$1+");
      return runCommand(call, findCommand(call.commands, "army edit"), {
        name: fullName({ nation, army }),
        holds: more,
      });
    }
    const land = sortedPlaces(placesOf(game, [nation.id])).map(({ name }) => ({ value: name }));
    const coming = armiesToCome(game, authorOf(call), nation.id);
    const { troops } = without(reserveOf(nation, armies), together(coming.map(({ holds }) => holds)));
    return {
      form: {
        id: `raise:${id}`,
        title: "Raise an army",
        fields: [
          {
            name: "name",
            label: "Its name",
            description: "Name an army that you have to reinforce it",
            value: freeName([...armies, ...coming]),
          },
          { name: "holds", label: "What it takes from your reserve", value: troops > 0 ? grouped(troops) : "" },
          {
            name: "place",
            label: "Where",
            value: land[0]?.value ?? "",
            ...(land.length > 0 && land.length <= MAX_CHOICES && { choices: land }),
          },
        ],
      },
    };
  },
};
