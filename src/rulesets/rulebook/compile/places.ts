import type { KeptValue } from "../../../engine/economy.ts";
import { quoted } from "../../../engine/words.ts";
import { Fault } from "../mistake.ts";
import { type Exact, plus, times } from "../run/exact.ts";
import { numberOf, type Value } from "../run/values.ts";
import type { KeptRule } from "./kept.ts";
import type { Scope } from "./scope.ts";
import { type Call, labelled, partOf, type Term } from "./term.ts";

/** The value that formulas see for one of the kept values `onFile`. */
export function valueOnFile(rule: KeptRule, onFile: Record<string, KeptValue>): Value {
  const value = Object.hasOwn(onFile, rule.name) ? onFile[rule.name] : rule.usual;
  if (rule.option.schema.safeParse(value).success) return rule.option.read(value);
  throw new Fault(
    `The ${rule.name} on file, ${quoted(String(value))}, is not one that the rulebook allows. A moderator can set it with traits.`,
  );
}

/** `places(…)`: a sum over a nation's places. */
export function compilePlaces(call: Call, scope: Scope): Term {
  if (!scope.isTurn) throw new Fault('places(…) works only between "every turn" and its "end".');
  if (scope.inPlaces)
    throw new Fault("places(…) cannot go inside places(…). Give the inner one a name, on a line above.");
  const { terms } = scope;
  scope.inPlaces = true;
  const each = scope.compile(partOf(call, 0));
  scope.inPlaces = false;
  const onPlaces = scope
    .variables()
    .flatMap(({ kept, slot, isRead }) => (kept?.on === "place" && isRead ? { kept, slot } : []));
  const work = scope.terms - terms + 5 * onPlaces.length;

  return labelled(
    scope.slot(),
    () => call.typed,
    (fight) => {
      let total: Exact = 0;
      for (const alike of fight.nation?.places ?? []) {
        for (const { kept, slot } of onPlaces) fight.values[slot] = valueOnFile(kept, alike.kept);
        for (let left = alike.count; left > 0; ) {
          const { dice } = fight;
          fight.work(work);
          const value = numberOf(each.run(fight));
          // With no dice, places that are alike all come to the same.
          const count = fight.dice === dice ? left : 1;
          total = fight.sum(plus, total, fight.sum(times, value, count));
          left -= count;
        }
      }
      return total;
    },
  );
}
