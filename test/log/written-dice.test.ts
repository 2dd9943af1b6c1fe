import fc from "fast-check";
import { expect, test } from "vitest";
import { readOwnEntry, withDice } from "../../src/log/written-dice.ts";

const roll = fc.record({ sides: fc.nat(1000), faces: fc.array(fc.nat(1000), { minLength: 1 }) });
const typed = fc.oneof(fc.string(), fc.constant('"rolls":[{"sides":6,"faces":[6]}]'));

test("a body's dice are found in its text, whatever was typed around them", () => {
  fc.assert(
    fc.property(fc.array(roll), typed, (rolls, title) => {
      const body = { title, rolls: rolls.map(({ sides, faces }) => ({ sides, faces })), reason: title };
      const written = withDice({ ...body, rolls: [] }, JSON.stringify(body.rolls));
      expect(JSON.parse(written)).toEqual(body);
      for (const text of [written, JSON.stringify(body)]) {
        expect(readOwnEntry({ body: text }).body).toEqual({ ...body, rolls: [] });
      }
    }),
  );
});
