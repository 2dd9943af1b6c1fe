import { namesOf, spelling } from "./names.ts";

/** The official names of 1965 that are not just a form of state and the usual name. */
// biome-ignore format: one nation to a line
const OFFICIAL_NAMES = {
  "Argentine Republic": "Argentina",
  "Czechoslovak Socialist Republic": "Czechoslovakia",
  "Democratic People's Republic of Korea": "North Korea",
  "Democratic Republic of Vietnam": "North Vietnam",
  "Ethiopian Empire": "Ethiopia",
  "French Republic": "France",
  "Gabonese Republic": "Gabon",
  "Hellenic Republic": "Greece",
  "Hungarian People's Republic": "Hungary",
  "Italian Republic": "Italy",
  "Lebanese Republic": "Lebanon",
  "Maldive Islands": "Maldives",
  "Mongolian People's Republic": "Mongolia",
  "Polish People's Republic": "Poland",
  "Portuguese Republic": "Portugal",
  "Republic of Vietnam": "South Vietnam",
  "Romanian People's Republic": "Romania",
  "Rwandese Republic": "Rwanda",
  "Somali Republic": "Somalia",
  "Spanish State": "Spain",
  "Swiss Confederation": "Switzerland",
  "Togolese Republic": "Togo",
  "Tunisian Republic": "Tunisia",
  "United Kingdom of Great Britain and Northern Ireland": "United Kingdom",
  "United Mexican States": "Mexico",
};

const BY_SPELLING = new Map(Object.entries(OFFICIAL_NAMES).map(([official, usual]) => [spelling(official), usual]));

const FORM_OF_STATE =
  /^(?:the )?(?:(?:democratic|federal|imperial|independent|islamic|oriental|people['’]?s|popular|socialist|united|and) )*(?:republic|kingdom|empire|states?|commonwealth|dominion|federation|union|sultanate) of (?=.)/i;

/** "Belgium" for "Kingdom of Belgium". Any other name is given back, as is "Republic of China", which is not China. */
export function shortName(name: string): string {
  if (namesOf(name).length > 1) return name;
  return BY_SPELLING.get(spelling(name)) ?? name.replace(FORM_OF_STATE, "");
}
