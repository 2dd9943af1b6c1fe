const words = (list: string): string[] => list.split(/,\s+/);

/** A `sure` heading imports at once, and a `usual` one after a preview. Of several, the first listed is read. */
export const NAME_HEADINGS = {
  sure: words("nation, country, name"),
  usual: words(`country name, nation name, nations, countries, names, faction, faction name, factions, state,
    state name, entity, realm, kingdom, empire, polity, power, belligerent, combatant, civilization, civilisation,
    country or area, country or territory, country/territory, country/region, nation/faction, territory, house, clan,
    tribe, pays, nom, land, staat, país, pais, nación, nação, nombre, nome, paese, nazione, kraj, państwo, страна,
    государство, название`),
};

export const SURE_TROOPS = words("troops, army, men, arms, strength");

/** A heading is plainly the troops if it has one of these, and no other words but `BESIDE_TROOPS`. */
export const TROOP_WORDS = new Set([
  ...SURE_TROOPS,
  ...words(`troop, armies, soldiers, soldier, manpower, personnel, forces, force, military, active, activeduty, regulars, warriors,
    mobilized, mobilised, milper, troupes, soldats, effectifs, armée, truppen, soldaten, armee, heer, tropas, soldados, ejército, exército,
    efectivos, truppe, soldati, esercito, wojsko, armia, войска, армия, солдаты, численность`),
]);

export const BESIDE_TROOPS = new Set(
  words("armed, standing, duty, size, count, number, no, of, total, current, in, x"),
);

/** What a table has where it has no figure. */
export const NO_FIGURE = new Set([
  "",
  ...words("-, --, –, —, ?, .., ..., …, n/a, na, n.a., #n/a, nan, null, unknown, tbd, no data"),
]);

/** A row called this is no nation, even with a word for troops beside it. */
export const TOTALS = new Set(
  words(
    "total, totals, average, median, grand total, subtotal, sub total, totale, totaal, gesamt, summe, insgesamt, razem, итого, всего, 合計",
  ),
);

/** A row with one of these words in its name is no nation if its figure is the sum of the others. */
export const PERHAPS_TOTALS = new Set([
  ...TOTALS,
  ...words("world, all, sum, overall, combined, global, everyone, altogether"),
]);

export type Scale = "ones" | "hundreds" | "thousands" | "millions";

/** How a heading or a note spells each scale. */
export const SCALE_WORDS: readonly (readonly [Scale, string])[] = [
  ["millions", "millions?|millionen|millones|milhões|mln|mio|mn|m|млн|1[,. ]?000[,. ]?000s?"],
  ["hundreds", "hundreds|100'?s?"],
  ["thousands", "thousands?|thous|tsd|tausend|milliers|millares|milhares|тыс|тысячах|k|1[,. ]?000'?s?|'?000'?s?"],
];
