import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Reply, Umpire } from "../src/commands/framework/command.ts";
import { workbook } from "../test/support/workbook.ts";
import { built } from "./built.ts";
import { inFlight, MAX_STEPS, times } from "./games.ts";
import { type Figure, median, millisecondsOf } from "./report.ts";
import { sender } from "./sender.ts";

const { openUmpire } = await import(built("cli/local").href);
const { builtIn } = await import(built("rulesets/index").href);

interface Moderator {
  run(command: string, options?: object): Promise<Reply>;
  press(reply: Reply, label: string): Promise<Reply>;
}

/** Sets a server up for an input of one tenth or of ten tenths of its limit, and gives the work to be timed. */
type Input = (tenths: number, moderator: Moderator) => Promise<() => Promise<unknown>>;

const upload = (name: string, bytes: string | Uint8Array): object => ({ name, read: async () => Buffer.from(bytes) });
const wordOf = (index: number): string =>
  [...`${index}`].map((digit) => "bcdfghjklm"[Number(digit)].repeat(4)).join("");
const allies = (count: number, side: string): string => times(count, (ally) => `${side}${wordOf(ally)}: 5k`).join("; ");
const troopList = (nations: number): (string | number)[][] => [
  ["name", "troops"],
  ...times(nations, (nation) => [`Land${wordOf(nation)}`, 1000 + nation]),
];
const register = ({ run }: Moderator, nations: number): Promise<Reply> =>
  run("nation import", { file: upload("nations.csv", troopList(nations).join("\n")) });

const INPUTS: Record<string, Input> = {
  "`/verify` of a fight of 1,000 assaults": async (tenths, { run, press }) => {
    let card = await run("battle wardice fight", MAX_STEPS);
    for (let step = 0; step < tenths; step++) card = await press(card, "Fight on");
    return () => run("verify", { code: "1" });
  },
  "A War Dice assault of 1,000,000 arms a side": async (tenths, { run }) => {
    const forces = { attacker: `${tenths}00k`, defender: `${tenths}00k` };
    return () => run("battle wardice fight", forces);
  },
  "`/roll` of 10,000 dice":
    async (tenths, { run }) =>
    () =>
      run("roll", { dice: `${tenths}000d100dl1` }),
  "A battle of 50 nations a side": async (tenths, { run }) => {
    const forces = { attacker: allies(5 * tenths, "Ash"), defender: allies(5 * tenths, "Elm") };
    return () => run("battle wwi land", forces);
  },
  "A notice of 50 nations a side": async (tenths, { run }) => {
    const text = `Attackers: ${allies(5 * tenths, "Ash")}\nDefenders: ${allies(5 * tenths, "Elm")}`;
    return () => run("read", { text, game: "kalranian" });
  },
  "Importing 2,000 nations from CSV": async (tenths, moderator) => () => register(moderator, 200 * tenths),
  "The same from a workbook": async (tenths, { run }) => {
    const file = upload("nations.xlsx", workbook({ Sheet1: troopList(200 * tenths) }));
    return () => run("nation import", { file });
  },
  "`/nation export` of 2,000 nations": async (tenths, moderator) => {
    await register(moderator, 200 * tenths);
    return () => moderator.run("nation export");
  },
  "A battle of strangers beside 2,000 nations": async (tenths, moderator) => {
    await register(moderator, 200 * tenths);
    return () => moderator.run("battle kalranian roll", { attacker: "Norvane 5k", defender: "Eskar 5k" });
  },
  "Checking a rulebook of 3,000 lines": async (tenths, { run }) => {
    const file = upload("rules.txt", `rulebook 1: Long\nx = d6\n${"x=x+1\n".repeat(300 * tenths)}`);
    return () => run("rulebook add", { file });
  },
  "`/log export` of 2,000 battles": async (tenths, { run }) => {
    await inFlight(32, 200 * tenths, () => run("roll", { dice: "3d6" }));
    return () => run("log export");
  },
};

function moderatorOfANewServer(umpire: Umpire): Moderator {
  const send = sender(umpire, randomUUID().replaceAll("-", ""));
  return {
    run: (command, options = {}) => send(0, { command, options: { ...options } }),
    press: ({ buttons = [] }, label) => send(0, { button: buttons.find((button) => button.label === label)?.id ?? "" }),
  };
}

/** The two sizes take turns, and the median of five rounds counts. */
export async function benchGrowth(folder: string): Promise<Figure[]> {
  const umpire = await openUmpire(join(folder, "growth.db"), builtIn);
  const figures: Figure[] = [];
  for (const [name, input] of Object.entries(INPUTS)) {
    const timed = async (tenths: number): Promise<number> =>
      millisecondsOf(await input(tenths, moderatorOfANewServer(umpire)));
    const rounds = [];
    for (let round = 0; round < 5; round++) rounds.push({ tenth: await timed(1), whole: await timed(10) });
    const [tenth, whole] = [median(rounds.map(({ tenth }) => tenth)), median(rounds.map(({ whole }) => whole))];
    const measured = `${(whole / tenth).toFixed(1)}× (${whole.toFixed(0)} ms against ${tenth.toFixed(0)})`;
    figures.push({ name: `${name}, against a tenth of that`, measured });
  }
  await umpire.store.close();
  return figures;
}
