import { distance } from "fastest-levenshtein";
import { LRUCache } from "lru-cache";
import { Refusal } from "../engine/refusal.ts";
import { listed, quoted } from "../engine/words.ts";

/** For what is asked of every name on the ledger, once for each name that is typed. */
function remembering(work: (name: string) => string): (name: string) => string {
  const known = new LRUCache<string, string>({
    maxSize: 1_000_000,
    sizeCalculation: (_, name) => name.length + 20,
    memoMethod: (name) => work(name),
  });
  return (name) => known.memo(name);
}

/** Two names are the same nation when their keys are equal: case, width and invisible characters do not count. */
export const nameKey: (name: string) => string = remembering((name) =>
  name
    .normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/[‘’]/g, "'")
    .toUpperCase()
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim(),
);

/** Looser than `nameKey`, for guessing: accents, spaces and punctuation do not count either. */
const skeleton = remembering((name) =>
  nameKey(name)
    .normalize("NFD")
    .replace(/[^\p{L}\p{N}]/gu, ""),
);

/** The few candidates that `typed` could be a slip for, closest first. */
export function nearest(typed: string, candidates: readonly string[]): string[] {
  const wanted = skeleton(typed);
  if (wanted === "") return [];
  const tolerance = wanted.length < 4 ? 0 : Math.min(3, Math.ceil(wanted.length / 4));
  return candidates
    .map((candidate) => ({ candidate, slips: distance(wanted, skeleton(candidate)) }))
    .filter(({ slips }) => slips <= tolerance)
    .sort((a, b) => a.slips - b.slips)
    .slice(0, 3)
    .map(({ candidate }) => candidate);
}

/** The candidates to offer while `typed` is being typed: those it begins, those it is inside, then near misses. */
export function matching(typed: string, candidates: readonly string[]): string[] {
  const wanted = skeleton(typed);
  const starting = candidates.filter((candidate) => skeleton(candidate).startsWith(wanted));
  const containing = candidates.filter((candidate) => skeleton(candidate).includes(wanted));
  return [...new Set([...starting, ...containing, ...nearest(typed, candidates)])];
}

/** A sentence that helps after an unknown word: the nearest matches, or else the whole list if it is short. */
export function didYouMean(typed: string, candidates: readonly string[]): string {
  const near = skeleton(typed) === "" ? [] : matching(typed, candidates).slice(0, 3);
  if (near.length > 0) return `Did you mean ${listed(near.map(quoted), "or")}?`;
  return candidates.length > 0 && candidates.length <= 20 ? `Choose from ${listed(candidates, "or")}.` : "";
}

/** Refuses an unknown word: says `why`, and then what may have been meant. */
export function notAmong(candidates: readonly string[], typed: string, why: string, option?: string): Refusal {
  return new Refusal(`${why} ${didYouMean(typed, candidates)}`.trim(), option);
}

/** The same name but for a slip or its punctuation. Another number makes it another name. */
export function isRespelling(one: string, other: string): boolean {
  const [ours, theirs] = [skeleton(one), skeleton(other)];
  if (ours === theirs) return ours !== "" || nameKey(one) === nameKey(other);
  const shortest = Math.min(ours.length, theirs.length);
  const slips = shortest < 4 ? 0 : shortest < 7 ? 1 : 2;
  const digits = (name: string): string => name.replace(/\P{N}/gu, "");
  if (Math.abs(ours.length - theirs.length) > slips || distance(ours, theirs) > slips) return false;
  return !digits(ours) || !digits(theirs) || digits(ours) === digits(theirs);
}
