const filled = (make: (index: number) => string, room: number): string => {
  let text = "";
  for (let index = 0; text.length + make(index).length <= room; index++) text += make(index);
  return text;
};
const word = (index: number): string => `x${index.toString(36)}`;
const hundredThousand = (steps: string): string => `x = d6\nrepeat 99 times\nrepeat 1000 times\n${steps}\nend\nend`;
const longTable = `table t\n|k|\n${filled((index) => `|${word(index)}\n`, 9000)}`;

/** The steps of the costliest rulebooks that we could think of, each within the limits. */
export const COSTLY: Record<string, string> = {
  "100,000 steps": hundredThousand("x = x + 1"),
  "100,000 dice, one at a time": hundredThousand("x = dice(1, 2 + round)"),
  "100,000 dice, sorted": "x = large(99999d1000000kh99998, 1) + d6",
  "a formula of 10,000 terms": `x = d6\nrepeat 1000 times\neach y = x${"+x".repeat(9900)}\nend`,
  "fractions of 100 digits": `a = 7^117/3^209\n${hundredThousand("x = a * 1 / a")}`,
  "long only on a rare roll": `if d20 = 1\n${hundredThousand("x = x + 1")}\nend`,
  "3,000 lines": `x = d6\n${filled(() => "x=x+1\n", 19_900)}`,
  "1,500 kinds of unit": `units t\n${longTable}${filled((index) => `each y${index}=units(d2)\n`, 10_000)}`,
  "a long list of choices": `${longTable}${filled((index) => `input ${word(index)}:any of t\n`, 340)}${filled((index) => `action ${word(index)}\n`, 240)}`,
  "1,000 examples": `x = 0${"+1".repeat(2000)}\ntable examples\n|attacker|defender|\n${"|1|1|\n".repeat(1000)}`,
};
