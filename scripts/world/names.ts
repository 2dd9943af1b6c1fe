// Where Natural Earth's names and divisions do not suit a game.

export const COUNTRY_NAMES: Record<string, string> = {
  "S. Sudan": "South Sudan",
  "United Republic of Tanzania": "Tanzania",
  "United States of America": "United States",
  "Democratic Republic of the Congo": "DR Congo",
  "Republic of the Congo": "Congo",
  "Republic of Serbia": "Serbia",
  "Czech Republic": "Czechia",
  Macedonia: "North Macedonia",
  Swaziland: "Eswatini",
  "Guinea Bissau": "Guinea-Bissau",
  "The Bahamas": "Bahamas",
  "Hong Kong S.A.R.": "Hong Kong",
  "Macau S.A.R": "Macau",
  "Federated States of Micronesia": "Micronesia",
  "South Georgia and the Islands": "South Georgia",
  Aland: "Åland",
  // Bases and leases go with the land around them.
  "Dhekelia Sovereign Base Area": "Cyprus",
  "Akrotiri Sovereign Base Area": "Cyprus",
  "US Naval Base Guantanamo Bay": "Cuba",
  "Baykonur Cosmodrome": "Kazakhstan",
};

/** What else MapChart and moderators call them. */
export const COUNTRY_ALIASES: Record<string, string[]> = {
  "Ivory Coast": ["Côte d'Ivoire"],
  "United States": ["USA", "US"],
  "United Kingdom": ["UK", "Britain", "Great Britain"],
  "United Arab Emirates": ["UAE"],
  Turkey: ["Türkiye"],
  "East Timor": ["Timor-Leste"],
  "Cape Verde": ["Cabo Verde"],
  "West Bank": ["Palestine", "Palestinian Territories"],
  "Gaza Strip": ["Palestine", "Palestinian Territories"],
};

/** Ice, reefs, rocks, and what is too small to draw. */
export const LEFT_OUT = [
  "Antarctica",
  "Vatican",
  "United States Minor Outlying Islands",
  "Coral Sea Islands",
  "Spratly Is.",
  "Clipperton Island",
  "Ashmore and Cartier Islands",
  "Heard Island and McDonald Islands",
  "Indian Ocean Territories",
  "Bouvet Island",
  "Paracel Islands",
];

/** The countries that have dependencies. */
export const SOVEREIGNS = [
  "Australia",
  "China",
  "Cuba",
  "Denmark",
  "Finland",
  "France",
  "Kazakhstan",
  "Netherlands",
  "New Zealand",
  "United Kingdom",
  "United States of America",
];

export const UNOWNED = ["Siachen Glacier", "West Bank", "Gaza Strip"];

/** Parts that are places of their own on the map of countries, so that France does not border Brazil. */
export const OUTLYING: Record<string, string> = {
  "French Guiana": "South America",
  Martinique: "North America",
  Guadeloupe: "North America",
  Réunion: "Africa",
  Mayotte: "Africa",
  Alaska: "North America",
  Hawaii: "Oceania",
  Kaliningrad: "Europe",
  Svalbard: "Arctic",
  Azores: "Africa",
  Madeira: "Africa",
  "Canary Islands": "Africa",
  Ceuta: "Africa",
  Melilla: "Africa",
  Bonaire: "North America",
  "Sint Eustatius": "North America",
  Saba: "North America",
};

/** For the countries that the source puts in two continents, or in none. Russia is parted at the Urals. */
export const CONTINENTS: Record<string, string> = {
  Turkey: "Asia",
  Kazakhstan: "Asia",
  Georgia: "Asia",
  Armenia: "Asia",
  Azerbaijan: "Asia",
  Cyprus: "Europe",
  "Northern Cyprus": "Europe",
  Somaliland: "Africa",
  "Siachen Glacier": "Asia",
  Cuba: "North America",
};

/** Countries whose regions are a better size than their provinces. */
export const BY_REGION = ["Italy", "Spain", "United Kingdom", "Belgium", "Hungary", "Latvia", "Philippines"];

/** France's present regions are too large, so its departments are grouped into the older ones. */
export const FRENCH_REGIONS: Record<string, string> = {
  Alsace: "67 68",
  Aquitaine: "24 33 40 47 64",
  Auvergne: "03 15 43 63",
  Brittany: "22 29 35 56",
  Burgundy: "21 58 71 89",
  Champagne: "08 10 51 52",
  Corsica: "2A 2B",
  "Franche-Comté": "25 39 70 90",
  Paris: "75 77 78 91 92 93 94 95",
  Languedoc: "11 30 34 48 66",
  Limousin: "19 23 87",
  Lorraine: "54 55 57 88",
  "Midi-Pyrénées": "09 12 31 32 46 65 81 82",
  Normandy: "14 27 50 61 76",
  Artois: "59 62",
  Orléanais: "18 28 36 37 41 45",
  Anjou: "44 49 53 72 85",
  Picardy: "02 60 80",
  Poitou: "16 17 79 86",
  Provence: "04 05 06 13 83 84",
  "Rhône-Alpes": "01 07 26 38 42 69 73 74",
};

/** A merged place is named after its largest part, unless one of these is in it. */
export const BEST_KNOWN =
  `Istanbul, Edirne, Belgrade, Ljubljana, Maribor, Skopje, Tirana, Vienna, Bucharest, Bratislava, Budapest,
  Chișinău, Dublin, Lisbon, Porto, Oslo, Stockholm, Attica, Varna, Plovdiv, Sarajevo, Split-Dalmatia, Istria, Friesland, Zürich,
  Tokyo, Ōsaka, Hiroshima, Fukuoka, Aichi, Seoul, Busan, Pyongyang, Beijing, Shanghai, Taipei, Hanoi, Ho Chi Minh, Bangkok,
  Cairo, Alexandria, Suez, Tunis, Algiers, Baghdad, Damascus, Tehran, Kabul, Baku, Tbilisi, Yerevan, Havana, Kampala, Lagos`.split(
    /,\s+/,
  );

/** By country, and then by the source's name for a province or a region. Two that get one name become one place. */
export const PROVINCE_NAMES: Record<string, Record<string, string>> = {
  "United Kingdom": {
    "West Wales and the Valleys": "Wales",
    "East Wales": "Wales",
    "North West": "Lancashire",
    "North East": "Northumbria",
    "South West": "West Country",
    "South East": "London",
    "Greater London": "London",
    East: "East Anglia",
    "Yorkshire and the Humber": "Yorkshire",
    Eastern: "Lowlands",
    "South Western": "Lowlands",
    "North Eastern": "Highlands",
    "Highlands and Islands": "Highlands",
  },
  Belgium: { Flemish: "Flanders", "Capital Region": "Flanders", Walloon: "Wallonia" },
  Germany: {
    "Mecklenburg-Western Pomerania": "Mecklenburg",
    "North Rhine-Westphalia": "Westphalia",
    "Rhineland-Palatinate": "Rhineland",
  },
  Italy: {
    Piemonte: "Piedmont",
    Lombardia: "Lombardy",
    Toscana: "Tuscany",
    Sardegna: "Sardinia",
    "Trentino-Alto Adige": "Trentino",
    "Friuli-Venezia Giulia": "Friuli",
  },
  Spain: {
    "Foral de Navarra": "Navarre",
    "País Vasco": "Basque Country",
    Cataluña: "Catalonia",
    Andalucía: "Andalusia",
    Valenciana: "Valencia",
    "Canary Is.": "Canary Islands",
    "Islas Baleares": "Balearic Islands",
  },
  Poland: {
    Silesian: "Silesia",
    "Lower Silesian": "Lower Silesia",
    Pomeranian: "Pomerania",
    "West Pomeranian": "West Pomerania",
    Masovian: "Masovia",
    "Warmian-Masurian": "Masuria",
    "Kuyavian-Pomeranian": "Kuyavia",
  },
  Czechia: {
    "South Bohemian": "South Bohemia",
    "Central Bohemian": "Prague",
    "South Moravian": "South Moravia",
    "Moravian-Silesian": "North Moravia",
  },
  Hungary: { "Great Southern Plain": "Szeged", "Northern Great Plain": "Debrecen", "Central Hungary": "Budapest" },
  "Bosnia and Herzegovina": { "Herzegovina-Neretva": "Herzegovina", "Sarajevo-Romanija": "Sarajevo" },
  Chile: { "Magellan and the Chilean Antarctic": "Magallanes" },
  Tajikistan: { "districts of Republican Subordination": "Dushanbe" },
  Greenland: { "Northeast Greenland National Park": "Northeast Greenland" },
  Denmark: { Denmark: "Zealand" },
  Greece: {
    "Centre Macedonia": "Central Macedonia",
    "East Macedonia and Thrace": "Western Thrace",
    Thessalia: "Thessaly",
  },
  Netherlands: { "North Holland": "Holland", "South Holland": "Holland", Utrecht: "Holland" },
  Russia: {
    Jewish: "Birobidzhan",
    Chechen: "Chechnya",
    Udmurt: "Udmurtia",
    Chuvash: "Chuvashia",
    Leningrad: "Saint Petersburg",
  },
};
