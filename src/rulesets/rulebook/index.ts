import { LRUCache } from "lru-cache";
// The language in which a server writes its own game. docs/rulebooks.md is its manual.
import type { Language, Review } from "../../engine/rulebook.ts";
import type { Ruleset } from "../../engine/ruleset.ts";
import { quoted } from "../../engine/words.ts";
import { hash } from "../../rng/hash.ts";
import { exampleForces } from "./compile/action.ts";
import { compileBook } from "./compile/book.ts";
import { readExamples, runExamples } from "./examples.ts";
import { MOST } from "./limits.ts";
import { tryLopsided } from "./lopsided.ts";
import { mistake } from "./mistake.ts";
import { refuseObjections, remarksOn } from "./remarks.ts";
import { STARTERS } from "./starters.ts";

/** A compiled rulebook can weigh several hundred times its text, so it is the text that is counted. */
const CHARACTERS_KEPT = 200_000;

const WORK_OF_A_CHARACTER = 15;

const SAMPLE_SIZES = [1000, 100_000, 10];
// biome-ignore format: pairs
const LOPSIDED = [[10_000, 1000], [100_000, 1000], [10_000, 1]] as const;

const compiledByDigest = new LRUCache<string, Ruleset, string>({
  maxSize: CHARACTERS_KEPT,
  sizeCalculation: ({ rulebook }) => rulebook?.text.length ?? 1,
  memoMethod: (digest, _, { context: text }) => compileBook(text, digest).ruleset,
});

function compile(text: string, digest: string = hash(text)): Ruleset {
  return compiledByDigest.memo(digest, { context: text });
}

function review(text: string, taken: readonly string[], spend: (work: number) => void = () => {}): Review {
  spend(WORK_OF_A_CHARACTER * Math.min(text.length, MOST.characters));
  const { ruleset, scopes } = compileBook(text, hash(text));
  const [scope] = scopes;
  if (!scope) throw new Error("A rulebook has at least one action");
  const { book } = scope;
  if (taken.includes(book.id)) {
    throw mistake(book.line, `Umpire already uses the name ${quoted(book.id)}. Choose another, like: Our ${book.name}`);
  }
  refuseObjections(scopes);
  const lopsided = LOPSIDED.flatMap(([large, small]) => [
    exampleForces(scope, { attacker: large, defender: small }),
    exampleForces(scope, { attacker: small, defender: large }),
  ]);
  const examples = book.examples ? readExamples(book.examples, ruleset) : [];
  runExamples(examples, ruleset, spend);
  return {
    examples: examples.length,
    remarks: [...tryLopsided(ruleset, lopsided, spend), ...remarksOn(scopes)],
    samples: SAMPLE_SIZES.map((size) => ({
      "1:1": exampleForces(scope, { attacker: size, defender: size }),
      "2:1": exampleForces(scope, { attacker: 2 * size, defender: size }),
      "1:2": exampleForces(scope, { attacker: size, defender: 2 * size }),
    })),
  };
}

export const language: Language = { compile, review, starters: STARTERS };
