import { expect, test } from "vitest";
import { parseForce, writeForce } from "../../src/reading/forces/force.ts";

const read = (text) => writeForce(parseForce(text, { unnamed: "Attackers", notes: false }));

test.each([
  "Norvane over 24k",
  "Norvane SENDS 24K",
  "Norvane (at least 24,000)",
  "Norvane is sending an army of about 24k men",
  "Norvane sends a 24,000-strong army",
  "Norvane attacks with 24k or so",
  "Attacker: 24k Norvane",
  "Nation: Norvane, Troops: 24k",
  "Norvane 24k (attacking)",
  "over 24k infantry from Norvane",
  "Norvane twenty-four thousand",
  "Norvane 24 mil soldados",
  "Norvane 24 (in thousands)",
  "Norvane 20k + 4k cavalry",
  "Norvane 24k (20k infantry, 4k heavy cavalry)",
  "Norvane 20k infantry, 4k archers, total 24k",
  "Norvane <:flag:123456> 24k <a:fire:789>",
])("%j is Norvane with 24,000", (text) => expect(read(text)).toBe("Norvane: 24,000"));

test.each([
  "Rook 2k, Ashby 2k, for a total of 4k",
  "Rook and Ashby each send 2k",
  "2k each from Rook and Ashby",
  "Rook 2, Ashby 2 (numbers in thousands)",
])("%j is two allies of 2,000", (text) => expect(read(text)).toBe("Rook: 2,000; Ashby: 2,000"));

test.each([
  ...["Over Norvane", "Total War Empire", "Seven Kingdoms", "Ten Thousand Islands", "Elysian Fields", "Down Under"],
  ...["Royal Navy", "Royal Marines", "Combined Fleet", "Defenders of the Faith", "St John's", "Max"],
])("%j is a name, whatever its words", (name) => {
  expect(read(`${name} 500`)).toBe(`${name}: 500`);
  expect(read(`Kest 5k, ${name} 500`)).toBe(`Kest: 5,000; ${name}: 500`);
});

test.each([
  ["half a million", 500_000],
  ["a quarter of a million", 250_000],
  ["a million and a half", 1_500_000],
  ["two hundred and fifty thousand men", 250_000],
  ["five thousand, two hundred", 5200],
  ["twelve hundred", 1200],
  ["fifty men", 50],
])("%j is %i", (count, troops) => {
  expect(parseForce(`Kest ${count}`, { unnamed: "", notes: false })).toEqual([{ name: "Kest", troops }]);
});

test.each([
  ["Norvane Over 50k", '"Norvane: 50k" or "Norvane Over: 50k"'],
  ["Rook 2k + Ashby 2k = 4k", "not one number"],
  ["Norvane 2 and a half million", "no troop count"],
  ["Norvane lost 5k", "lost"],
  ["Defender: Eskar 5k", "this is the attacker"],
  ["Norvane 20k, 1,300 tanks", "not a count of troops"],
  ["Norvane 20k; Heavy Tanks: 300", "not a nation"],
  ["Norvane 20k; Norvane tanks 300", "not a nation"],
  ["Norvane 24k, 4k cavalry", "not clear"],
  ["Rook and Ashby 50k total", "who has how many"],
  ["Rook and Pell, Ashby 5k each", "who has how many"],
  ["Norvane two or three thousand", "no troop count"],
  ["Norvane two thousand five", "no troop count"],
  ["Norvane a few thousand, Eskar 5k", "thousand"],
  ["Rook 50, Ashby 42 (thousands)", "which counts"],
  ["Rook 50,000 (numbers in thousands)", "could be"],
])("%j is refused: %s", (text, why) => expect(() => read(text)).toThrow(why));

test.each(["<:flag:123456>", "<a:flag:123456>", "<@&123456>", "<#123456>", "</battle roll:123456>", ":100:", "5️⃣"])(
  "the digits of %s are not troops",
  (tag) => expect(() => read(`Norvane ${tag}`)).toThrow("no troop count"),
);
