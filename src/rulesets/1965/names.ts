import { nameKey } from "../../reading/names.ts";

/** Each row is one nation: its name in the shipped tiers, then the source's spelling and its usual names. */
// biome-ignore format: one nation to a line
const SAME_NATION = [
  ["United States", "USA", "US", "United States of America", "America"],
  ["United Kingdom", "UK", "Britain", "Great Britain"],
  ["USSR", "Soviet Union", "Union of Soviet Socialist Republics", "Russia"],
  ["West Germany", "W Germany", "FRG", "Federal Republic of Germany"],
  ["East Germany", "E Germany", "GDR", "DDR", "German Democratic Republic"],
  ["North Korea", "N Korea", "DPRK"],
  ["South Korea", "S Korea", "ROK", "Republic of Korea"],
  ["North Vietnam", "Vietnam, North", "N Vietnam", "DRV"],
  ["South Vietnam", "Vietnam, South", "S Vietnam", "RVN"],
  ["Netherlands", "Holland"],
  ["Romania", "Rumania"],
  ["Taiwan", "Republic of China", "Formosa"],
  ["Turkey", "Türkiye"],
  ["Burma", "Myanmar"],
  ["Ceylon", "Sri Lanka"],
  ["China", "PRC", "People's Republic of China"],
  ["Haiti", "Hati"],
  ["Iran", "Persia"],
  ["Rhodesia", "Southern Rhodesia", "Zimbabwe"],
  ["Uruguay", "Uraguay"],
  ["Ethiopia", "Ethopia"],
  ["Trinidad and Tobago", "Trinidad"],
  ["UAR", "Egypt", "United Arab Republic"],
  ["Central African Republic", "Cen Afri Rep", "CAR"],
  ["Dahomey", "Benin"],
  ["Democratic Republic of the Congo", "Dem Rep Congo", "DR Congo", "DRC", "Congo-Kinshasa", "Congo-Léopoldville", "Zaire"],
  ["Republic of the Congo", "Rep Congo", "Congo-Brazzaville"],
  ["Equatorial Guinea", "Eq Guinea"],
  ["Gabon", "Gaboon"],
  ["Ivory Coast", "Côte d'Ivoire"],
  ["Malagasy Republic", "Malag Republic", "Madagascar"],
  ["Western Samoa", "Samoa"],
] as const;

const DIVIDED = new Map([
  ["korea", ["North Korea", "South Korea"]],
  ["germany", ["West Germany", "East Germany"]],
  ["vietnam", ["North Vietnam", "South Vietnam"]],
  ["congo", ["Democratic Republic of the Congo", "Republic of the Congo"]],
]);

/** Ignores accents, spaces, punctuation and "the", so that "the U.S.A." is "USA". */
export function spelling(name: string): string {
  const key = nameKey(name).replaceAll("&", "and");
  return key.normalize("NFD").replace(/\bthe\b|[\u0300-\u036f\p{P}\s]/gu, "") || key;
}

const NAMES_BY_SPELLING = new Map(
  SAME_NATION.flatMap((names) => names.map((name): [string, readonly string[]] => [spelling(name), names])),
);

/** All the names of the nation that goes by `name`. */
export function namesOf(name: string): readonly string[] {
  return NAMES_BY_SPELLING.get(spelling(name)) ?? [name];
}

/** Equal for two usual names of one nation. */
export function usualSpelling(name: string): string {
  return spelling(namesOf(name)[0] ?? name);
}

/** The nations that a name such as "Korea" could mean. */
export function halvesOf(name: string): readonly string[] {
  return DIVIDED.get(spelling(name)) ?? [];
}
