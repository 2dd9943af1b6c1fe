import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freshDatabase } from "../support/database.ts";
import { openShell } from "./run.ts";

const EXAMPLE = [
  "battle",
  "kalranian",
  "roll",
  "--attacker",
  "Terra Voltera 63,412,416",
  "--defender",
  "Candensia 41,087,313",
];
const stored = async () => openShell({ DATABASE_URL: await freshDatabase() });

test("a battle is recorded, and a later command presses its button", async () => {
  const { umpire } = await stored();
  const begun = await umpire(["battle", "wardice", "fight", "--attacker", "Moor 2,500", "--defender", "Fen 2,400"]);
  const [, button] = /umpire press (\S+defender-retreats)/.exec(begun.out);
  const pressed = await umpire(["press", button, "--json"]);
  expect(pressed.code).toBe(0);
  expect(JSON.parse(pressed.out)).toMatchObject({ ok: true, battle: 1, outcome: { verdict: "retreat" } });
});

test("a practice battle rolls the given dice, says that it is practice and stores nothing", async () => {
  const { umpire, folder } = openShell();
  const { out, code } = await umpire([...EXAMPLE, "--dice", "4,23,95"]);
  for (const words of ["Practice", "14,584,856", "39,032,947"]) expect(out).toContain(words);
  expect(code).toBe(0);
  expect(readdirSync(folder)).toEqual([]);
});

test("--set key=@file.csv plays with that table", async () => {
  const { umpire, folder } = openShell();
  const rows = Array.from({ length: 10 }, (_, index) => `${index + 1},73\n`);
  writeFileSync(join(folder, "bombs.csv"), `roll,damage\n${rows.join("")}`);
  const raid = ["--attacker", "Tarn", "--defender", "Vey", "--zeppelins", "10", "--dice", "3"];
  const { out, error } = await umpire(["battle", "wwi", "bomb", ...raid, "--set", "wwi.bombing=@bombs.csv", "--json"]);
  expect(error).toBe("");
  expect(JSON.parse(out)).toMatchObject({ ok: true, practice: true, outcome: { damage: 73 } });
});

test("a refusal goes to stderr with exit code 1, and quotes the value", async () => {
  const { umpire } = await stored();
  const result = await umpire(["battle", "kalranian", "roll", "--attacker", "Tarn 12,34", "--defender", "Vey 5"]);
  expect(result).toEqual({ code: 1, out: "", error: expect.stringContaining("12,34") });
});

test("with --json, even an unknown flag is answered in JSON", async () => {
  const { out, code } = await openShell().umpire([...EXAMPLE, "--json", "--atacker", "5"]);
  expect(JSON.parse(out)).toEqual({ ok: false, error: expect.stringContaining("--atacker") });
  expect(code).toBe(1);
});

test("umpire read takes a notice from standard input", async () => {
  const { umpire } = await stored();
  const { out } = await umpire(["read", "--json"], "attacker: Sunspire 1.2m\ndefender: Korrath 950k");
  expect(JSON.parse(out).outcome).toMatchObject({
    attacker: [{ name: "Sunspire", troops: 1_200_000 }],
    defender: [{ name: "Korrath", troops: 950_000 }],
  });
});

test("the console takes slash commands, forms, and buttons by number", async () => {
  const { umpire } = await stored();
  const typed = [
    "1",
    "/rol dice:1d6",
    "/paste",
    "attacker: Tarn 5k",
    "defender: Vey 4k",
    ".",
    "9",
    "1",
    "1",
    "exit",
    "/roll 1d7",
  ];
  const { out, code } = await umpire(["console"], typed.join("\n"));
  expect(out).toMatch(/no buttons.*Did you mean.*\[1\] Send the request.*from 1 to 2.*\[1\] Roll.*#1.*d10 = /s);
  // A seed can hold those digits.
  expect(out.replace(/[0-9a-f]{64}/g, "")).not.toContain("1d7");
  expect(code).toBe(0);
});

test("with no arguments and no token, it plays the example and says how to connect", async () => {
  const { umpire, folder } = openShell();
  const { out, code } = await umpire([]);
  expect(out).toMatch(/Practice.*d10 = .*DISCORD_TOKEN=/s);
  expect(code).toBe(0);
  expect(readdirSync(folder)).toEqual([]);
});
