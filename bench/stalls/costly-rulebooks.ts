const filled = (make: (index: number) => string, room: number): string => {
  let text = "";
  for (let index = 0; text.length + make(index).length <= room; index++) text += make(index);
  return text;
};
const word = (index: number): string => `x${index.toString(36)}`;
const hundredThousand = (steps: string): string => `x = d6\nrepeat 99 times\nrepeat 1000 times\n${steps}\nend\nend`;
const longTable = `table t\n|k|\n${filled((index) => `|${word(index)}\n`, 9000)}`;

/** The steps of two of the costliest rulebooks, each within the limits. */
export const COSTLY: Record<string, string> = {
  "100,000 dice, one at a time": hundredThousand("x = dice(1, 2 + round)"),
  "1,500 kinds of unit": `units t\n${longTable}${filled((index) => `each y${index}=units(d2)\n`, 10_000)}`,
};
