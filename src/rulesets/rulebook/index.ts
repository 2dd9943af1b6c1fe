import { LRUCache } from "lru-cache";
// The language in which a server writes its own game. docs/rulebooks.md is its manual.
import type { Language, Review } from "../../engine/rulebook.ts";
import type { Options, Ruleset } from "../../engine/ruleset.ts";
import { hash } from "../../rng/hash.ts";
import { exampleForces } from "./compile/action.ts";
import { compileBook } from "./compile/book.ts";
import { readExamples, runExamples } from "./examples.ts";
import { MOST } from "./limits.ts";
import { tryLopsided } from "./lopsided.ts";
import { refuseObjections } from "./objections.ts";
import { remarksOn } from "./remarks.ts";
import { sampleSeason } from "./season.ts";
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

function review(text: string, others: readonly Ruleset[], spend: (work: number) => void = () => {}): Review {
  spend(WORK_OF_A_CHARACTER * Math.min(text.length, MOST.characters));
  const compiled = compileBook(text, hash(text));
  const { ruleset, book } = compiled;
  refuseObjections(compiled, others);
  const examples = book.examples ? readExamples(book.examples, ruleset) : [];
  runExamples(examples, spend);

  const forces = (attacker: number, defender: number): Options => exampleForces(compiled, { attacker, defender });
  const lopsided = LOPSIDED.flatMap(([large, small]) => [forces(large, small), forces(small, large)]);
  const season = ruleset.economy && sampleSeason(ruleset.economy, spend);
  return {
    examples: examples.length,
    remarks: [...tryLopsided(ruleset, lopsided, spend), ...(season?.remarks ?? []), ...remarksOn(compiled, others)],
    samples: SAMPLE_SIZES.map((size) => ({
      "1:1": forces(size, size),
      "2:1": forces(2 * size, size),
      "1:2": forces(size, 2 * size),
    })),
    season: season?.lines ?? [],
  };
}

export const language: Language = { compile, review, starters: STARTERS };
