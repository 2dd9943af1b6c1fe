import { z } from "zod";
import { arrivingAt } from "../../campaign/economy/trade.ts";
import { withLosses } from "../../campaign/engagements.ts";
import { reserveOf } from "../../campaign/free.ts";
import type { Game, Nation } from "../../campaign/game.ts";
import { missingIn } from "../../campaign/losses.ts";
import { describeLedgerLine, freeTroops, linesOf } from "../../campaign/movements.ts";
import { findNation } from "../../campaign/naming.ts";
import { allNations, armiesOf, nationsNumbered } from "../../campaign/nations.ts";
import { placesOf } from "../../campaign/places.ts";
import { foeOf, peaceOf, warsOf } from "../../campaign/war/wars.ts";
import { describeArmy } from "../../cards/campaign.ts";
import { incomeButtons, writeAccount } from "../../cards/economy.ts";
import { firstFew } from "../../cards/forces.ts";
import { type Line, mention } from "../../cards/message.ts";
import { type Holding, isEmpty } from "../../engine/holding.ts";
import { Refusal } from "../../engine/refusal.ts";
import { capitalised, counted, grouped, shortened, signed } from "../../engine/words.ts";
import type { Army } from "../../log/ledger.ts";
import { homeOf } from "../../maps/scenes.ts";
import { writeBriefly, writeHolding, writeUnits } from "../../reading/holding.ts";
import { type Call, type Command, defineCommand, type Press, type Reply } from "../framework/command.ts";
import { page, pageOf, turning } from "../framework/pages.ts";
import { countCostly } from "../framework/record.ts";
import { withMap } from "../map/picture.ts";
import { publishedArmy } from "./army-views.ts";
import { nationName } from "./fields.ts";
import { particularLines } from "./nation.ts";
import { offerNations } from "./suggest.ts";

const NATIONS_A_PAGE = 15;
const LINES_A_PAGE = 8;
const WARS_NAMED = 3;
const ARMIES_NAMED = 10;

export const nationList: Command = defineCommand({
  name: "nation list",
  description: "Every nation, with its troops and units",
  who: "anyone",
  input: z.object({ page }),
  run: (input, call) => listNations(call, input.page),
});

export const nationShow: Command = defineCommand({
  name: "nation show",
  description: "A nation's troops, explained line by line",
  who: "anyone",
  input: z.object({ name: nationName, page }),
  suggest: { name: offerNations },
  run: (input, call) => showWithMap(call, findNation(call.game, input.name), input.page),
});

export const nationPages: Press[] = [
  turning("nations", listNations),
  turning("nation", (call, wanted, id) => {
    const [nation] = nationsNumbered(call.game, [id]);
    if (!nation) throw new Refusal("That nation is not on file. See /nation list.");
    return showWithMap(call, nation, wanted);
  }),
];

function listNations({ game }: Call, wanted: number): Reply {
  const nations = allNations(game).sort((a, b) => Number(a.retired) - Number(b.retired));
  const { start, end, footer, buttons } = pageOf("nations", wanted, nations.length, NATIONS_A_PAGE);
  const lines = nations.slice(start, end).map(({ name, troops, units, owner, retired }) => {
    const note = retired ? " (retired)" : owner === null ? "" : ` (${mention(owner)})`;
    return `${name}: ${shortened(writeBriefly({ troops, units }), 120)}${note}`;
  });
  const lead = lines.length > 0 ? lines : ["None yet. A moderator can register one with /nation add."];
  return {
    card: { title: "Nations", tone: "neutral", lead, footer },
    buttons,
    data: { nations: nations.map(published) },
  };
}

/** Only the first page has the picture. */
async function showWithMap(call: Call, nation: Nation, wanted: number): Promise<Reply> {
  const reply = showNation(call.game, nation, wanted);
  const focus = wanted === 1 ? homeOf(call.game, nation.id) : [];
  if (focus.length === 0) return reply;
  return withMap(reply, call, () => {
    countCostly(call);
    return { title: nation.name, focus };
  });
}

function showNation(game: Game, nation: Nation, wanted: number): Reply {
  const { start, end, footer, buttons } = pageOf(`nation:${nation.id}`, wanted, nation.lines, LINES_A_PAGE);
  const movements = linesOf(game, nation.id).reverse().slice(start, end);
  const armies = armiesOf(game, [nation.id]);
  const missing = missingIn(withLosses(game, [nation.id]));
  const land = placesOf(game, [nation.id]).length;
  const sums = sumLines(
    nation,
    linesOf(game, nation.id).some(({ cause }) => ["gain", "buy", "give", "turn"].includes(cause)),
  );
  // In a game of units there are no troops to explain.
  const explainsTroops = sums.length > 0 || Object.keys(nation.units).length === 0;
  const held = explainsTroops ? [counted(nation.troops, "troop"), writeUnits(nation.units)] : [writeHolding(nation)];
  const [account, arriving] = [game.accounts.get(nation.id), writeUnits(arrivingAt(game, nation.id))];
  const explanation = [
    { title: "How it adds up", lines: [...sums, `= ${grouped(nation.troops)}`] },
    { title: "Movements, newest first", lines: movements.map(describeLedgerLine) },
  ];
  return {
    card: {
      title: nation.retired ? `${nation.name} (retired)` : nation.name,
      tone: nation.retired ? "muted" : "neutral",
      lead: [
        ...held.filter(Boolean).map((text, index) => (index === 0 ? [{ strong: capitalised(text) }] : text)),
        ...awayLines(nation, missing),
        ...(account ? [`Turn ${grouped(account.turn)}: ${writeAccount(account)}`] : []),
        ...(arriving ? [`Arriving when the turn ends: ${arriving}`] : []),
        ...(land > 0 ? [`Holds ${counted(land, "place")}`] : []),
        ...particularLines(nation),
        ...warLines(game, nation),
      ],
      sections: [
        ...(armies.length > 0
          ? [{ title: counted(armies.length, "army", "armies"), lines: armyLines(nation, armies) }]
          : []),
        ...(explainsTroops ? explanation : []),
      ],
      footer,
    },
    buttons: [...buttons, ...incomeButtons(account ? [account] : [])],
    data: {
      ...(account && { account }),
      nation: { ...published(nation), unitsMissing: missing.units },
      armies: armies.map((army) => publishedArmy(army, nation)),
      movements: movements.map(({ nation: _, ...movement }) => movement),
    },
  };
}

function published({
  key: _,
  seq: __,
  playedSince: ___,
  ...nation
}: Nation): Omit<Nation, "key" | "seq" | "playedSince"> {
  return nation;
}

function armyLines(nation: Nation, armies: Army[]): Line[] {
  const lines = armies.map((army) => shortened(`${army.name}: ${describeArmy(army)}`, 90));
  return [...firstFew(lines, ARMIES_NAMED), `In no army: ${writeHolding(reserveOf(nation, armies))}`];
}

function awayLines(nation: Nation, missing: Holding): string[] {
  const { committed, wounded } = nation;
  return [
    ...(committed > 0 ? [`${grouped(committed)} in unfinished fights, ${grouped(freeTroops(nation))} free`] : []),
    ...(isEmpty(missing) ? [] : [`${writeBriefly(missing)} to be replenished`]),
    ...(wounded > 0 ? [`${grouped(wounded)} wounded will return`] : []),
  ];
}

function sumLines({ granted, lost, returned, replenished }: Nation, hasTraded: boolean): string[] {
  const terms = {
    [hasTraded ? "registered, gained and spent" : "registered and adjusted"]: granted,
    "lost in battle": -lost,
    "wounded back": returned,
    replenished,
  };
  return Object.entries(terms).flatMap(([meaning, amount]) => (amount === 0 ? [] : `${signed(amount)} ${meaning}`));
}

function warLines(game: Game, nation: Nation): Line[] {
  const { atWar, since } = peaceOf(game, nation.id);
  if (!atWar) return [since === null ? "At peace" : ["At peace since ", { time: since }]];
  const wars = warsOf(game, [foeOf(nation)]);
  return firstFew(
    wars.map((war) => `In war ${war.id}, ${shortened(war.name, 40)}`),
    WARS_NAMED,
  );
}
