import fc from "fast-check";

const pool = fc
  .record({
    count: fc.integer({ min: 1, max: 8 }),
    sides: fc.constantFrom(2, 4, 6, 20, 1000, "%"),
    // The library reads a comparison straight after ! as the faces that explode, so the comparison goes first.
    target: fc.constantFrom("", "", ">=4", ">2", "<=3", "<5", "=2"),
    explodes: fc.constantFrom("", "!"),
    end: fc.constantFrom("", "kh", "kl"),
    kept: fc.nat(),
  })
  .map(({ count, sides, target, explodes, end, kept }) => {
    const keeps = end && `${end}${(kept % count) + 1}`;
    return `${count}d${sides}${target}${explodes}${keeps}`;
  });

/** Any roll of version 1. */
export const { expression } = fc.letrec((tie) => ({
  term: fc.oneof(
    { maxDepth: 2 },
    pool,
    fc.nat(20).map(String),
    tie("expression").map((inner) => `(${inner})`),
  ),
  expression: fc
    .tuple(pool, fc.array(fc.tuple(fc.constantFrom("+", "-", "*"), tie("term")), { maxLength: 2 }))
    .map((parts) => parts.flat(2).join("")),
}));
