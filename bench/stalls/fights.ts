import type { Member, Message } from "../../test/support/discord/index.ts";
import { EXAMPLE, LARGEST_FIGHT, MAX_STEPS, times } from "../games.ts";
import { COSTLY } from "./costly-rulebooks.ts";
import { burst, file, type Measure, ONCE, saying } from "./measure.ts";

/** Each side needs more assaults than fit in 3,000,000 dice. */
const MAX_DICE = { ...LARGEST_FIGHT, "attacker-level": 1000, "defender-level": 1000 };

const horde = (prefix: string): string =>
  times(50, (index) => `${prefix} ${String.fromCharCode(0x4e00 + index).repeat(70)}: ${1e12 - index}`).join("; ");

export async function fights(mod: Member, measure: Measure): Promise<void> {
  let card: Message;
  const fightOut = async (options: object): Promise<void> => {
    card = await saying("Undecided", mod.command("battle wardice fight", { ...options }));
    while (card.text.includes("Undecided")) card = await saying(/assaults/, mod.press(card, "Fight on"));
  };
  await measure("the War Dice fight with the most dice", () => fightOut(MAX_DICE), ONCE);
  await measure(
    "15 `/log show` of it at once",
    () => burst(15, () => saying("assaults", mod.command("log show", { code: "1" }))),
    ONCE,
  );
  await measure("its `/verify`, Working and Picture", async () => {
    await saying("Verified", mod.command("verify", { code: "1" }));
    await saying("assaults", mod.press(card, "Working"));
    await saying("to save or post", mod.press(card, "Picture"));
  });
  await measure("a fight of 1,000 assaults, and its `/verify`", async () => {
    await fightOut(MAX_STEPS);
    await saying("Verified", mod.command("verify", { code: "2" }));
  });
  await measure("the largest `/request` and `/odds`", async () => {
    await saying("Request", mod.command("request wardice fight", MAX_DICE));
    await burst(5, () =>
      saying("Odds", mod.command("odds wwi land", { attacker: horde("A"), defender: horde("D"), gas: "both" })),
    );
  });
  await measure("30 of the largest `/roll` at once", () =>
    burst(30, () => saying("Roll", mod.command("roll", { dice: "10000d100kh9999" }))),
  );
  await measure("30 battles of 50 nations a side at once", () =>
    burst(30, () => saying("Battle", mod.command("battle wwi land", { attacker: horde("A"), defender: horde("D") }))),
  );
  await measure("suggestions among those battles", () =>
    burst(10, () => mod.autocomplete("log show", "code", { code: "x" })),
  );
  await measure("`/log export` of all that, and `/log stats`", async () => {
    await saying("The log", mod.command("log export"));
    await saying("The battles", mod.command("log export", { format: "csv" }));
    await saying("dice", mod.command("log stats"));
  });
}

export async function rulebooks(mod: Member, measure: Measure): Promise<void> {
  for (const [name, steps] of Object.entries(COSTLY)) {
    const rules = file("rules.txt", `rulebook 1: Costly\n${steps}`);
    const useWhole = async (): Promise<void> => {
      await saying(
        "added",
        mod.press(await saying("not yet added", mod.command("rulebook add", { file: rules })), "Add"),
      );
      await saying("Practice", mod.command("rulebook try"));
      while (!JSON.stringify(mod.server.commands).includes("costly"))
        await saying("Costly", mod.command("rulebook list"));
      const card = await saying(
        "Battle",
        mod.command(
          "battle costly roll",
          name.includes("unit") ? { attacker: "A: 5 x1", defender: "D: 5 x1" } : EXAMPLE,
        ),
      );
      await saying("Verified", mod.command("verify", { code: /#(\d+)/.exec(card.text)?.[1] }));
    };
    await measure(`adding, trying, fighting and verifying a rulebook of ${name}`, useWhole, ONCE);
  }
}
