import Fraction from "fraction.js";

/** Something that multiplies a score. */
export interface Factor {
  name: string;
  times: Fraction;
}

/** Each word with its multiplier, as text so that it stays exact, and its meaning. */
type FactorList<Word extends string> = Record<Word, readonly [times: string, meaning: string]>;

export const TERRAIN = {
  rainforest: ["3", "tropical rainforest, like the Amazon"],
  "great-mountains": ["2.6", "the Himalayas or the Andes"],
  jungle: ["2.5", "heavy tropical forest"],
  "dense-urban": ["2.5", "tightly packed city or slums"],
  landing: ["2.4", "amphibious landing on a tidal shore"],
  "steep-slope": ["2.3", "uphill at 12% or more"],
  swamp: ["2.3", "too soft for vehicles"],
  "great-river": ["2.1", "crossing a river like the Rhine"],
  "high-mountains": ["2.1", "the Alps or the Rockies"],
  "thick-forest": ["2.1", "thick forest outside the tropics"],
  urban: ["2", "an ordinary town or city"],
  river: ["1.9", "crossing an ordinary river"],
  hills: ["1.7", "uplands like the Pennines"],
  woods: ["1.6", "wooded country"],
  slope: ["1.6", "uphill at 3% to 12%"],
  "sparse-urban": ["1.5", "a scattered or emptied town"],
  stream: ["1.4", "crossing a stream"],
  open: ["1", "flat, open ground"],
} as const;

export const FORTIFICATION = {
  "deep-bunkers-obstacles": ["3", "deep bunkers behind 3 or more obstacle lines"],
  "bunkers-obstacles": ["2.5", "bunkers behind 1 or 2 obstacle lines"],
  "deep-bunkers": ["2", "deep bunkers, no obstacles"],
  "heavy-obstacles": ["2", "3 or more obstacle lines, no bunkers"],
  bunkers: ["1.75", "bunkers that bombs and shells can break"],
  obstacles: ["1.75", "1 or 2 obstacle lines"],
  entrenched: ["1.5", "cover from direct fire"],
} as const;

export const MORALE = {
  revered: ["1.6", "the government is revered"],
  popular: ["1.5", "the government is popular"],
  neutral: ["1", "people are indifferent to the government"],
  unpopular: ["0.75", "the government is unpopular"],
  rebellion: ["0.4", "there is a rebellion at home"],
  "homes-hated-enemy": ["1.7", "defending their homes from a hated enemy"],
  homes: ["1.4", "defending their homes"],
  cause: ["1.1", "abroad, for a cause they believe in"],
  unsure: ["0.9", "abroad, with only a vague idea why"],
  "unwilling-volunteer": ["0.7", "volunteers who oppose the war"],
  "unwilling-conscript": ["0.5", "conscripts who oppose the war"],
  gunpoint: ["0.3", "made to fight at gunpoint"],
} as const;

export function factorOf<Word extends string>(list: FactorList<Word>, name: Word): Factor {
  return { name, times: new Fraction(list[name][0]) };
}

/** What autocomplete shows beside each word. */
export function meaningsOf<Word extends string>(list: FactorList<Word>): Record<Word, string>;
export function meaningsOf(list: FactorList<string>): Record<string, string> {
  return Object.fromEntries(Object.entries(list).map(([word, [times, meaning]]) => [word, `×${times}, ${meaning}`]));
}

export function product(factors: readonly Factor[]): Fraction {
  return factors.reduce((score, { times }) => score.mul(times), new Fraction(1));
}
