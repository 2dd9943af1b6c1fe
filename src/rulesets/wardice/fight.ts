import { shareOut } from "../../engine/arithmetic.ts";
import { type Action, defineAction } from "../../engine/ruleset.ts";
import { type BySide, bySide, does, enemyOf, SIDES, type Side, troopsOf } from "../../engine/sides.ts";
import type { Choice, Table } from "../../engine/table.ts";
import { capitalised, grouped, shortened } from "../../engine/words.ts";
import { corpsOf, drawUpSheet, sheetSettings } from "./armed-force.ts";
import { assault, type Blow, diceInAssault, type Fighter, partingBlow, type Terms } from "./assault.ts";
import { muster } from "./campaign.ts";
import { idleInFight } from "./idle.ts";
import { type FightInput, fightInput } from "./input.ts";
import { type Ending, type FightOutcome, type Progress, reportEnd, reportProgress } from "./report.ts";

const MAX_ASSAULTS_A_STEP = 100;
const MAX_ASSAULTS = 1000;
const MAX_DICE = 3_000_000;

/** A button holds little on a phone, and its verb must not be what is cut. */
const NAME_ON_A_BUTTON = 30;

function choicesOf(input: FightInput): Choice[] {
  const label = (side: Side, verb: string): string => {
    const words = does(input[side], `${verb}s`, verb).split(" ");
    return `${shortened(words.slice(0, -1).join(" "), NAME_ON_A_BUTTON)} ${words.at(-1)}`;
  };
  return [
    { id: "assault", label: "Assault", side: "both" },
    { id: "fight-on", label: "Fight on", side: "both" },
    ...SIDES.map((side): Choice => ({ id: `${side}-retreats`, label: label(side, "retreat"), side })),
    ...SIDES.map((side): Choice => ({ id: `${side}-surrenders`, label: label(side, "surrender"), side, grave: true })),
  ];
}

const RESULTS = { crushed: "crushes the enemy", retreat: "wins by a retreat", surrender: "wins by a surrender" };

export const fight: Action<typeof fightInput, FightOutcome> = defineAction({
  id: "fight",
  description: "Assaults, played by buttons",
  input: fightInput,
  givenBy: { spends: "player" },
  settings: sheetSettings,
  examples: [
    { attacker: "Iron Host 2,500", defender: "Night Court 2,400", "defender-kind": "immortal" },
    { attacker: "Norvane 1,200; Pell 300", defender: "Eskar 1,400", "attacker-spends": "rate", decide: "successes" },
    { attacker: "800", defender: "800", decide: "aces", initiative: "defender", quick: true },
  ],
  sides: ({ attacker, defender }) => ({ attacker, defender }),

  resolve: (input, table) => resolveFight(input, table, longestFight),

  report: reportEnd,
  result({ winner, verdict }) {
    if (!winner) return "No winner";
    return `${capitalised(winner)} ${verdict === "quick" ? "wins" : RESULTS[verdict]}`;
  },
  idle: idleInFight,
  muster,
});

/** It was never called off. */
export const fightV1: typeof fight = {
  ...fight,
  resolve: (input, table) => resolveFight(input, table, () => Number.POSITIVE_INFINITY),
};

function resolveFight(input: FightInput, table: Table, longest: (terms: Terms) => number): FightOutcome {
  const { decide, initiative, quick } = input;
  const terms = { fighters: bySide((side) => fighterOf(input, side, table)), decide, initiative, quick };
  const sheets = bySide((side) => terms.fighters[side].sheet);
  if (quick) return { ...firstWin(terms, table), verdict: "quick", sheets };

  const progress = { assaults: 0, hp: bySide((side) => sheets[side].hp), sheets };
  const ending = fightOut(input, terms, progress, longest(terms), table);
  const survivors = bySide((side) => survivorsOf(troopsOf(input[side]), progress.hp[side], sheets[side].hp));
  const health = bySide((side) =>
    survivors[side] > 0 && progress.hp[side] < sheets[side].hp
      ? table.roll(100, (face) => `the ${side}'s survivors have ${face}% health`)
      : null,
  );
  return { ...ending, ...progress, survivors, health, losses: lossesOf(input, survivors, table) };
}

function fighterOf(input: FightInput, side: Side, table: Table): Fighter {
  const kind = input[`${side}-kind`] ?? "mortal";
  const sheet = drawUpSheet(
    corpsOf({ option: side, force: input[side], level: input[`${side}-level`] }, table),
    kind,
    table,
  );
  const leadership = input[`${side}-leadership`];
  if (leadership !== 0) table.note("Leadership adds to the roll, but not to damage.", "house");
  if (input[`${side}-spends`] === "rate") {
    if (sheet.attackRate > 1) table.note("Attack Rate rolls the pool that many times and keeps the best.", "house");
    return { sheet, tries: sheet.attackRate, bonus: leadership };
  }
  if (sheet.hitBonus > 0) table.note("Hit Bonus adds to the roll, but not to damage.", "house");
  return { sheet, tries: 1, bonus: leadership + sheet.hitBonus };
}

/** Every step must be answered in time, and the largest forces roll 199,800 dice an assault. */
function assaultsInStep(terms: Terms): number {
  return Math.min(MAX_ASSAULTS_A_STEP, Math.floor(MAX_DICE / diceInAssault(terms)));
}

/** A side that always wins but barely scratches the other would otherwise fight for ever. */
function longestFight(terms: Terms): number {
  return Math.min(MAX_ASSAULTS, Math.floor(MAX_DICE / diceInAssault(terms)));
}

/** Version 1 is never called off, so there the sides must end it themselves. */
function pastTheLimit(choice: Choice, terms: Terms): Choice {
  const closed = `A fight of this size is limited to ${grouped(longestFight(terms))} assaults. End it by a retreat, a surrender or /log void.`;
  return choice.side === "both" ? { ...choice, closed } : choice;
}

function firstWin(terms: Terms, table: Table): { winner: Side | null; assaults: number } {
  const limit = assaultsInStep(terms);
  for (let assaults = 1; assaults <= limit; assaults++) {
    const blow = assault(assaults, terms, table);
    if (blow) return { winner: blow.winner, assaults };
  }
  table.note(() => `A quick fight is a draw after ${limit} ties.`, "house");
  return { winner: null, assaults: limit };
}

/** Plays to the end, keeping `progress` up to date. */
function fightOut(input: FightInput, terms: Terms, progress: Progress, longest: number, table: Table): Ending {
  const { hp, sheets } = progress;
  const crushed = (): Side | undefined => SIDES.find((side) => hp[side] === 0);
  const isFit = (side: Side): boolean => hp[side] * 4 > sheets[side].hp;

  const land = ({ winner, damage }: Blow): void => {
    const loser = enemyOf(winner);
    hp[loser] = Math.max(0, hp[loser] - damage);
  };

  const press = (assaults: number): void => {
    const wereFit = SIDES.filter(isFit);
    for (
      let left = Math.min(assaults, longest - progress.assaults);
      left > 0 && !crushed() && wereFit.every(isFit);
      left--
    ) {
      const blow = assault(++progress.assaults, terms, table);
      if (blow) land(blow);
    }
  };

  const options = choicesOf(input);
  press(1);
  for (;;) {
    const fallen = crushed();
    if (fallen) return { winner: enemyOf(fallen), verdict: "crushed" };
    if (progress.assaults === longest) {
      table.note(() => `A fight of this size is called off after ${grouped(longest)} assaults.`, "house");
      return { winner: null, verdict: "called-off" };
    }
    const answer = table.choose({
      prompt: "Fight on, retreat or surrender?",
      options: progress.assaults < longestFight(terms) ? options : options.map((choice) => pastTheLimit(choice, terms)),
      default: "fight-on",
      report: () => reportProgress(input, progress),
    });
    if (answer === "assault" || answer === "fight-on") {
      press(answer === "assault" ? 1 : assaultsInStep(terms));
      continue;
    }

    const loser = answer.startsWith("attacker") ? "attacker" : "defender";
    if (answer.endsWith("surrenders")) return { winner: enemyOf(loser), verdict: "surrender" };
    const isSafe = input["safe-retreat"] === loser || input["safe-retreat"] === "both";
    if (isSafe) table.note(() => `Safe retreat: ${loser} loses no HP`);
    else land(partingBlow(loser, terms, table));
    return { winner: enemyOf(loser), verdict: crushed() ? "crushed" : "retreat" };
  }
}

function survivorsOf(arms: number, hp: number, fullHp: number): number {
  return hp === 0 ? 0 : Math.max(1, Number((BigInt(hp) * BigInt(arms)) / BigInt(fullHp)));
}

function lossesOf(input: FightInput, survivors: BySide<number>, table: Table): BySide<number[]> {
  return bySide((side) => {
    const troops = input[side].map((ally) => ally.troops);
    const lost = troopsOf(input[side]) - survivors[side];
    if (troops.length > 1 && lost > 0 && survivors[side] > 0) {
      table.note("Allies share losses in proportion to their arms.", "house");
    }
    return shareOut(lost, troops);
  });
}
