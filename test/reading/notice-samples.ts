// Model-written notices.

const KEST = "Kest: 50,000";
const YARROW = "Yarrow: 35,000";
const ALLIES = "Kest: 50,000; Pell: 20,000";

/** The rule, the notice, and its sides if they are not Kest and Yarrow. These read the same on one line. */
export const PLAIN = [
  ["labels", "Attacker: Kest 50k\nDefender: Yarrow 35k"],
  ["the defender first", "DEFENDER - Yarrow - 35,000\nATTACKER - Kest - 50,000"],
  ["CRLF", "Attacker: Kest 50k\r\n\r\nDefender: Yarrow 35k\r\n"],
  ["short tags", "Kest [ATK] 50k\nYarrow [DEF] 35k"],
  ["tags after counts", "Kest 50k (attacking)\nYarrow 35k (defending)"],
  ["tags before names", "(atk) Kest 50k\n(def) Yarrow 35k"],
  ["tags after dashes", "Kest - attacker - 50k\nYarrow - defender - 35k"],
  ["bold BBCode", "[b]Attacker:[/b] [nation]Kest[/nation] 50k\n[b]Defender:[/b] [nation=short]Yarrow[/nation] 35k"],
  [
    "BBCode lists",
    "[u]Attackers[/u][list][*]Kest: 50k[*]Pell: 20k[/list][u]Defenders[/u][list=1][*]Yarrow: 35k[/list]",
    ALLIES,
  ],
  [
    "a BBCode table",
    "[table][tr][td]Nation[/td][td]Side[/td][td]Troops[/td][/tr][tr][td]Kest[/td][td]Attacking[/td][td]50,000[/td][/tr][tr][td]Yarrow[/td][td]Defending[/td][td]35,000[/td][/tr][/table]",
  ],
  [
    "a markdown table",
    "| Side | Nation | Troops |\n|---|---|---|\n| Attacker | Kest | 50k |\n| Defender | Yarrow | 35k |",
  ],
  ["a table with sides last", "Kest\t50,000\tAttack\nYarrow\t35,000\tDefence"],
  ["markdown headings", "## Attackers\n- **Kest**: 50k\n- __Pell__: 20k\n## Defenders\n- *Yarrow*: ||35k||", ALLIES],
  ["numbered lists", "Attackers:\n1. Kest 50,000\n2. Pell 20,000\nDefenders:\n1) Yarrow 35,000", ALLIES],
  ["bullets", "Attacking\n• Kest – 50k\n• Pell – 20k\nDefending\n• Yarrow – 35k", ALLIES],
  ["headings without colons", "Attackers\nKest 50k\nPell 20k\nDefenders\nYarrow 35k\nthanks", ALLIES],
  ["allies on one line", "Attacker: Kest 50k + Pell 20k\nDefender: Yarrow 35k", ALLIES],
  ["a total that adds up", "Attackers:\nKest 50k\nPell 20k\nTotal: 70k\nDefenders:\nYarrow 35k\nTotal: 35k", ALLIES],
  ["counts first", "Attackers: 50k Kest, 20k from Pell\nDefender: 35k Yarrow", ALLIES],
  ["a form", "Attacker: Kest\nTroops: 50k\nDefender: Yarrow\nTroops: 35k"],
  ["a form by nation", "Nation: Kest\nSide: Attacker\nTroops: 50k\nNation: Yarrow\nSide: Defender\nTroops: 35k"],
  ["counts by side", "Attacker: Kest\nDefender: Yarrow\nAttacker troops: 50k\nDefender troops: 35k"],
  ["counts without names", "Attacker: 50k\nDefender: 35k", "50,000", "35,000"],
  [
    "sides, then counts",
    "Hello Imre! Could you roll for us?\nBelligerents\nKest (Attacking)\nYarrow (Defending)\nTroop Counts\nKest: 50,000 (outnumbers by 42%, therefore gets a 40% bonus.)\nYarrow: 35,000\nThank you, Imre!",
  ],
  ["prose", "Kest attacks Yarrow with 50k, Yarrow defends with 35k"],
  ["prose with brackets", "Kest (50k) is invading Yarrow (35k)"],
  ["prose with who", "Kest is attacking with 50,000 men against Yarrow, who has 35,000."],
  ["prose in the passive", "Yarrow (35k) is being attacked by Kest with 50k"],
  ["prose from the defender", "Yarrow defends against Kest with 35k. Kest has 50k."],
  ["prose with a possessive", "Kest's 50k troops attack Yarrow's 35k"],
  ["prose with allies", "Kest and Pell attack Yarrow. Kest brings 50k, Pell brings 20k, and Yarrow has 35k.", ALLIES],
  ["prose after talk", "hey mods, so Kest attacks Yarrow again with 50k and Yarrow defends with 35k, need it by 6pm"],
  ["one side and versus", "Kest (attacking) 50k vs. Yarrow 35k"],
  [
    "a title and a date",
    "Siege of Fort 12, March 3rd 1966\nAttacker: Kest 50k\nDefender: Yarrow 35k\nTurn: 7\nYear: 1966",
  ],
  ["a place", "Attacker: Kest 50k\nLocation: Tarn Bridge\nDefender: Yarrow 35k"],
  [
    "a notice said twice",
    "Kest attacks with 50k, Yarrow defends with 35k.\nAttacker: Kest 50,000\nDefender: Yarrow 35,000",
  ],
  ["small counts", "Attacker: Kest 500\nDefender: Yarrow 35", "Kest: 500", "Yarrow: 35"],
  ["lower case", "attacker: kest 50k\ndefender: isle of tarn 35k", "kest: 50,000", "isle of tarn: 35,000"],
  ["a name with and", "Attacker: Trinidad and Tobago 50k\nDefender: Yarrow 35k", "Trinidad and Tobago: 50,000"],
  [
    "a name with a number",
    "Kest (attacking)\nDistrict 9 (defending)\nTroop counts\nKest: 50k\nDistrict 9: 300",
    KEST,
    "District 9: 300",
  ],
  [
    "names with the reader's own words",
    "Attacker: Defenders of the Faith 50k\nDefender: Red Army 35k",
    "Defenders of the Faith: 50,000",
    "Red Army: 35,000",
  ],
  [
    "names with points and brackets",
    "Attacker: St. Kest 50k\nDefender: Congo (Kinshasa) 35k",
    "St. Kest: 50,000",
    "Congo (Kinshasa): 35,000",
  ],
  [
    "Cyrillic",
    "Атакующий: Северная Республика 50 тыс\nЗащитник: Южный Союз: 35 000",
    "Северная Республика: 50,000",
    "Южный Союз: 35,000",
  ],
  ["Chinese", "攻击方：大唐 5万\n防守方：吐蕃 ３５，０００", "大唐: 50,000", "吐蕃: 35,000"],
  ["Arabic and Devanagari", "مصر (attacking): ٥٠٠٠٠\nभारत (defending): 3.5 lakh", "مصر: 50,000", "भारत: 350,000"],
  ["players", "Attacker: <@11> Kest 50k\nDefender: Yarrow (<@!22>) 35k", "Kest <@11>: 50,000", "Yarrow <@22>: 35,000"],
  [
    "players after counts",
    "Attacker: Kest 50k <@11>\nDefender: Yarrow 35k <@22>",
    "Kest <@11>: 50,000",
    "Yarrow <@22>: 35,000",
  ],
  ["a moderator's ping", "<@99> roll pls\nAttacker: Kest 50k\nDefender: Yarrow 35k\n<@99> thanks"],
  [
    "line breaks lost without a space",
    "BelligerentsKest (Attacking)Yarrow (Defending)Troop CountsKest: 50,000Yarrow: 35k",
  ],
  ["counts straight after verbs", "Kest attacking 50k\nYarrow defending 35k"],
  ["asides", "Attacker: Kest (my main army) 50k\nDefender: Yarrow 35k (dug in)"],
  ["a signature", "Attackers: Kest 50k\nDefenders: Yarrow 35k\nKind regards,\nImre"],
  [
    "names with small words",
    "Attacker: Army for Freedom 50k\nDefender: Ash on Sea 35k",
    "Army for Freedom: 50,000",
    "Ash on Sea: 35,000",
  ],
  [
    "alternating tags",
    "Kest (atk) 50k\nYarrow (def) 35k\nPell (atk) 20k\nLys (def) 5k",
    ALLIES,
    `${YARROW}; Lys: 5,000`,
  ],
].map(sample);

/** These need their line breaks. */
export const LAID_OUT = [
  [
    "lists of names, then counts",
    "Attackers:\nKest\nPell\nDefenders:\nYarrow\n\nKest: 50k\nYarrow: 35k\nPell: 20k",
    ALLIES,
  ],
  ["a singular heading over a list", "Attacker:\nKest 50k\nPell 20k\nDefender:\nYarrow 35k", ALLIES],
  ["counts on the next line", "Kest (attacking)\n50,000\nYarrow (defending)\n35,000"],
  ["a greeting above a name", "Hi Imre\nKest (attacking) 50k\nYarrow (defending) 35k\nImre owes me one"],
  ["a title above a name", "Battle of Tarn\nKest (attacking) 50k\nYarrow (defending) 35k"],
  ["foreign talk above a name", "einmal würfeln\nKest (attacking) 50k\nYarrow (defending) 35k"],
].map(sample);

function sample([rule, text, attacker = KEST, defender = YARROW]: string[]) {
  return { rule, text, battles: [{ attacker, defender }] };
}

/** The rule, the notice, words of the doubt, and what is known of each side. */
export const DOUBTFUL = [
  ["nothing", "", "No forces", "", ""],
  ["only talk", "hey, is anyone around to roll?", "No forces", "", ""],
  ["no sides", "Kest 50k vs Yarrow 35k", '"Kest" (50,000) and "Yarrow" (35,000)', "", ""],
  ["no defender", "Attacker: Kest 50k", "defender", KEST, ""],
  ["no count", "Kest attacks Yarrow with 50k", '"Yarrow" has no troop count', KEST, "Yarrow: ?"],
  ["an ally with no count", "Attackers:\nKest 50k\nPell\nDefenders:\nYarrow 35k", '"Pell"', `${KEST}; Pell: ?`, YARROW],
  ["an ally with no side", "Attacker: Kest 50k\nDefender: Yarrow 35k\nPell 200", '"Pell" (200)', KEST, YARROW],
  ["a name with nothing", "Kest (atk) 50k\nPell\nYarrow (def) 35k", '"Pell"', KEST, YARROW],
  ["a helper in passing", "Kest attacks with 50k, Yarrow defends with 35k and Pell is helping", '"Pell"', KEST, YARROW],
  ["a count in talk", "Attacker: Kest 50k\nDefender: Yarrow 35k\nand I might add 5,000", "5,000", KEST, YARROW],
  ["a speaker with no name", "I'm attacking Yarrow with 50k, Yarrow defends with 35k", "whose", "50,000", YARROW],
  [
    "one count for two",
    "Attackers: Kest and Pell 70k\nDefender: Yarrow 35k",
    "one nation or two",
    "Kest and Pell: 70,000",
    YARROW,
  ],
  ["a count for each of one", "Attacker: Kest 35k each\nDefender: Yarrow 35k", "35k each", "Kest: ?", YARROW],
  ["two counts", "Kest (atk) 50k\nYarrow (def) 35k\nKest: 55k", "more than one count", "Kest: ?", YARROW],
  ["a range", "Attacker: Kest 50-60k\nDefender: Yarrow 35k", "range", "Kest 50: ?", YARROW],
  ["a negative", "Attacker: Kest -500\nDefender: Yarrow 35k", "below zero", "Kest: ?", YARROW],
  ["tanks", "Attacker: Kest 300 tanks\nDefender: Yarrow 35k", "no troop count", "Kest: ?", YARROW],
  [
    "tanks listed like an ally",
    "Attackers: Kest 50k\nDefenders: Yarrow 35k\nYarrow Tanks: 300",
    "not a nation",
    KEST,
    `${YARROW}; Yarrow Tanks: 300`,
  ],
  ["a misspelt million", "Attacker: Kest 2 millon\nDefender: Yarrow 35k", "2 millon", "Kest: ?", YARROW],
  ["a share", "Attacker: Kest 50%\nDefender: Yarrow 35k", "no troop count", "Kest: ?", YARROW],
  ["a number that may be a name's", "Attacker: Kest 50k\nDefender: District 9 300", "two things", KEST, "District: ?"],
  ["a wrong total", "Attackers:\nKest 50k\nTotal: 70k\nDefenders:\nYarrow 35k", "total", KEST, YARROW],
  ["a misspelt name", "Kest (atk)\nYarrow (def)\nKest: 50k\nYarow: 35k", '"Yarow"', KEST, "Yarrow: ?"],
  ["both sides", "Kest (atk) 50k\nKest (def)\nYarrow (def) 35k", "both sides", "", YARROW],
  ["columns that do not line up", "Attacker | Defender\nKest | 50k | Yarrow 35k", "No side", "", ""],
  ["a denial", "Kest attacks with 50k, Yarrow defends with 35k, Pell (20k) is not defending", '"Pell"', KEST, YARROW],
];
