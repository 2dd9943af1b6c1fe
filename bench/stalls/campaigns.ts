import { setTimeout } from "node:timers/promises";
import type { Member } from "../../test/support/discord/index.ts";
import { workbook } from "../../test/support/workbook.ts";
import { inFlight, times } from "../games.ts";
import { burst, file, type Measure, ONCE, saying } from "./measure.ts";

const NATIONS = 2000;
const ARMIES = 1000;
/** On each side, all in one sea. */
const FLEETS = 22;

/** Letters outside ASCII are the slower to compare. No two names are a slip apart. */
function nameOf(kind: string, index: number): string {
  const word = [...String(1000 + index)].map((digit) => "áçðéñóþúýž"[Number(digit)].repeat(4)).join("");
  return `${kind} ${word}`;
}
const nation = (index: number): string => nameOf("Königreich", index);
const army = (index: number): string => nameOf("Armée", index);
const strangers = (kind: string): string =>
  times(50, (index) => `${nameOf(kind, 5000 + index)}: 1,000 [tier 3]`).join("; ");

function roster(nations: number, troops: number): string {
  const rows = times(nations, (index) => `${nation(index)},${troops + index},100,${nameOf("Land", index)}`);
  return ["name,troops,cruisers,aliases", ...rows].join("\n");
}

export async function campaigns(mod: Member, measure: Measure): Promise<void> {
  await saying("imported", mod.command("nation import", { file: file("nations.csv", roster(20, 1_000_000)) }));
  await saying("It is now", mod.command("calendar set", { date: "1 August 1914", "turn-length": "1 month" }));
  await saying("declared", mod.command("war declare", { attacker: nation(0), defender: nation(1) }));
  const form = (index: number): Promise<unknown> => {
    const fleet = index < 2 * FLEETS && { nation: nation(index % 2), holds: "2 cruisers", place: "North Sea" };
    return saying(
      "forms",
      mod.command("army add", { nation: nation(2 + (index % 18)), name: army(index), holds: "1k", ...fleet }),
    );
  };
  await inFlight(8, ARMIES, form);

  let troops = 1_000_000;
  await measure("importing and updating 2,000 nations", () => {
    troops += NATIONS;
    return saying(
      "2,000 nations imported",
      mod.command("nation import", { file: file("nations.csv", roster(NATIONS, troops)) }),
    );
  });
  const ragged = file("ships.csv", `class,day,night,hull\n${"a,1\n".repeat(999)}`);
  const wide = file(
    "wide.csv",
    `${times(200, (index) => `h${index}`).join()}\n${`${"1,".repeat(199)}1\n`.repeat(990)}`,
  );
  const book = file("book.xlsx", workbook({ Sheet1: times(9000, (row) => times(15, (column) => row + column)) }));
  await measure("a ragged table, and the largest CSV and workbook", async () => {
    await saying("stays as it was", mod.command("setup table", { table: "wwi.ships", file: ragged }));
    for (const sheet of [wide, book])
      await saying(/No column|no headings/, mod.command("nation import", { file: sheet }));
  });

  await measure("10 suggestions at once among those", () =>
    burst(10, () => mod.autocomplete("battle wwi land", "attacker", { attacker: "Königreich çá" })),
  );
  await measure("their lists, export and `/turn show`, at once", () =>
    Promise.all(
      ["nation list", "army list", "nation export", "turn show", "attack"].map((name) =>
        saying(/./, mod.command(name)),
      ),
    ),
  );
  await measure("battles of 100 names that are not among them", () =>
    burst(3, () =>
      saying("Battle", mod.command("battle 1965 engage", { attacker: strangers("Ost"), defender: strangers("West") })),
    ),
  );
  const uncounted = times(50, (index) => nameOf("Ost", 5000 + index)).join("; ");
  await measure("battles of 50 such names with no counts", () =>
    burst(3, () => saying("For example", mod.command("battle kalranian roll", { attacker: uncounted, defender: "1" }))),
  );
  await measure("odds between two of their armies", () =>
    burst(3, () => saying("Odds", mod.command("odds kalranian roll", { attacker: army(100), defender: army(101) }))),
  );
  const notice = `Attacker: ${times(40, (index) => `${nation(index)} 1,000`).join(", ")}. Defender: ${times(40, (index) => `${nameOf("Ost", index).replace(" ", "")} 900`).join(", ")}`;
  await measure("the longest notice about them", () => saying(/Ost/, mod.messageMenu("Request battle", notice)));

  const tangles = ["Kest attacks Vey with 5k and ", "A 1, ", "Big Old ", "(5k men of "].map((words) =>
    words.repeat(4000).slice(0, 4000),
  );
  await measure("notices that go round in circles", async () => {
    for (const tangle of tangles) await mod.messageMenu("Request battle", tangle);
  });

  const order = (index: number): Promise<unknown> =>
    mod
      .command("order wwi land", { attacker: `${nation(20 + index)}: 500k`, defender: nation(1000 + index) })
      .then(({ message }) => saying("sealed", mod.press(message, "Declare war")));
  await measure("500 orders", () => inFlight(8, 500, order), ONCE);
  const rollTurn = async (): Promise<void> => {
    const plan = await saying("500 orders", mod.command("turn close"));
    await mod.press(plan, "Roll all");
    while (!(await mod.command("turn report")).message.text.includes("The report")) await setTimeout(1000);
  };
  await measure("`/turn close` and Roll all, with those and 44 fleets in one sea", rollTurn, ONCE);
  await measure("`/turn report` and `/war show` after that", async () => {
    await saying("The report", mod.command("turn report"));
    await saying("War 1", mod.command("war show", { war: "1" }));
  });
  await greatWar(mod, measure);
}

async function greatWar(mod: Member, measure: Measure): Promise<void> {
  // Even nations against odd, so that no two allies are enemies from the orders above.
  const allies = (from: number, count = ""): string =>
    times(50, (index) => nation(from + 2 * index) + count).join("; ");
  const widen = async (): Promise<void> => {
    for (let from = 100; from < NATIONS; from += 100) {
      await saying("widens", mod.command("war declare", { attacker: allies(from), defender: nation(1), war: "1" }));
      await saying("widens", mod.command("war declare", { attacker: nation(0), defender: allies(from + 1), war: "1" }));
    }
  };
  await measure("a war that 1,900 nations join, 50 at a time", widen, ONCE);
  await measure("`/war show`, `/war list` and `/attack` beside that war", async () => {
    await saying("War 1", mod.command("war show", { war: "1" }));
    for (const name of ["war list", "attack"]) await saying(/./, mod.command(name));
  });
  await measure("a battle of 50 nations a side in it, and its amendment", async () => {
    const sides = { attacker: allies(1800, ": 100"), defender: allies(1801, ": 100") };
    const { text } = await saying("Battle #", mod.command("battle kalranian roll", sides));
    const code = /#(\d+)/.exec(text)?.[1] ?? "";
    const retyping = { code, option: "attacker", value: allies(1800, ": 101"), reason: "Miscounted" };
    await saying(/amend/i, mod.command("log amend", retyping));
  });
}

export async function maps(mod: Member, measure: Measure): Promise<void> {
  const loadWorld = async (): Promise<void> => {
    const { message } = await mod.command("map load", { map: "provinces" });
    await saying(/./, mod.press(message, message.buttons[1].label));
    await saying("The map", mod.command("map show"));
  };
  await measure("loading and drawing the world's provinces", loadWorld, ONCE);
}
