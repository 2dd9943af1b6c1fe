import { quoted } from "../../../engine/words.ts";
import { MOST, ROOM } from "../limits.ts";
import { blaming, guess, type Line, mistake } from "../mistake.ts";
import type { Words } from "../run/values.ts";
import { type Formula, PARTIES, type Party, readFormula } from "./formula.ts";
import { readChoices } from "./inputs.ts";
import { finish } from "./slips.ts";
import { type Name, Tokens } from "./tokens.ts";

/** Words, with a formula for each pair of curly brackets. */
export type Sentence = (string | Formula)[];

export interface Branch {
  line: Line;
  /** Missing for a plain `otherwise`. */
  test: Formula | undefined;
  steps: Step[];
}

export type Step = { line: Line } & (
  | { type: "set"; whose: Party | "each" | undefined; name: Name; formula: Formula }
  | { type: "ask"; whose: Party | undefined; name: Name; asked: Party; prompt: Sentence; answers: Words[] }
  /** `which` is "in order", a kind or nothing, and `amount` is the formula as typed. */
  | { type: "loses" | "gains"; whose: Party | "each"; formula: Formula; amount: string; which: string }
  | { type: "wins"; whose: Party | undefined; words: string | undefined }
  | { type: "if"; branches: Branch[] }
  | { type: "repeat"; how: "times" | "until"; formula: Formula; steps: Step[] }
  | { type: "say" | "refuse"; sentence: Sentence }
  | { type: "break" | "stop" }
);

export type StepOf<Type extends Step["type"]> = Step & { type: Type };

const OPENERS = [
  ...PARTIES,
  ..."each if otherwise end repeat break stop say refuse draw input table units action".split(" "),
];
const NEWER_OPENERS = ["resource", "price", "choice", "keep", "ground", "every", "nation", "else"];
const OTHER_WORDS: ReadonlyMap<string, string> = new Map([
  ["elif", 'Write "otherwise if".'],
  ["elseif", 'Write "otherwise if".'],
  ["endif", 'Write just "end".'],
  ["while", 'Write "repeat until", and then the test that ends it.'],
  ["both", 'Write "each", like: each loses 10% of troops'],
  ["tie", 'Write "draw".'],
  ["roll", "Give the roll a name, like: score = d20"],
  ["|", 'A table needs a line above it with its name, like "table ground", and no other lines among its rows.'],
  ["/", "Begin a comment with #."],
]);

/** One action's lines, with each block's steps inside it. */
export function readSteps(lines: readonly Tokens[]): Step[] {
  const top: Step[] = [];
  const open: StepOf<"if" | "repeat">[] = [];
  for (const tokens of lines) {
    blaming(tokens.line, () => {
      const block = open.at(-1);
      const word = tokens.peek(1).key === "=" ? undefined : tokens.take("end", "otherwise", "else");
      if (word === "else" && tokens.dialect === 1) throw tokens.wrong('Write "otherwise" in place of "else".');
      if (word === "end") {
        if (!open.pop()) throw tokens.wrong('This "end" has no "if" or "repeat" to close. Take it out.');
        tokens.take("if", "repeat");
      } else if (word) addBranch(tokens, block);
      else {
        const step = readStep(tokens);
        (block ? (block.type === "if" ? block.branches.at(-1) : block)?.steps : top)?.push(step);
        if ((step.type === "if" || step.type === "repeat") && open.push(step) > MOST.depth) {
          throw tokens.wrong(`Blocks may go ${MOST.depth} deep at most. Use "otherwise if" for a list of cases.`);
        }
      }
      finish(tokens);
    });
  }
  const left = open.at(-1);
  if (left)
    throw mistake(left.line, `This "${left.type}" is never closed. Add a line that says "end" after its last step.`);
  return top;
}

/** These steps and all that are inside them, in the order written. */
export function everyStep(steps: readonly Step[]): Step[] {
  return steps.flatMap((step) => {
    if (step.type === "if") return [step, ...step.branches.flatMap((branch) => everyStep(branch.steps))];
    return step.type === "repeat" ? [step, ...everyStep(step.steps)] : [step];
  });
}

function addBranch(tokens: Tokens, block: Step | undefined): void {
  if (block?.type !== "if") {
    const fix = block
      ? 'Close the "repeat" above it with "end" first.'
      : 'If there is an "end" just above it, take that out.';
    throw tokens.wrong(`This "otherwise" has no "if" to belong to. ${fix}`);
  }
  if (!block.branches.at(-1)?.test) {
    throw tokens.wrong('This "if" has had its plain "otherwise", which must come last. Is an "end" missing above?');
  }
  block.branches.push({ line: tokens.line, test: tokens.take("if") && readFormula(tokens), steps: [] });
}

function readStep(tokens: Tokens): Step {
  const { line } = tokens;
  if (tokens.peek(1).key === "=") return readSetting(tokens, undefined);
  if (tokens.dialect === "every turn") {
    if (tokens.take("nation")) return readDeed(tokens, "nation");
    const word = tokens.take(...PARTIES, "each", "draw", "refuse", "gains", "loses");
    if (word)
      throw tokens.wrong(
        `A line of "every turn" cannot begin with "${word}". It is about one nation, like: nation gains 10 gold. If this line is for battles, put an "end" above it.`,
      );
  } else if (tokens.take("nation")) {
    tokens.requireRulebook2("nation");
    throw tokens.wrong(
      '"nation" works only between "every turn" and its "end". In a battle, write attacker or defender.',
    );
  }
  const word = tokens.take(...PARTIES, "each", "if", "repeat", "draw", "say", "refuse", "break", "stop");
  switch (word) {
    case undefined:
      throw tokens.wrong(notAStep(tokens));
    case "if":
      return { line, type: word, branches: [{ line, test: readFormula(tokens), steps: [] }] };
    case "repeat": {
      const how = tokens.take("until") ?? "times";
      const formula = tokens.done ? undefined : readFormula(tokens);
      if (formula && (how === "until" || tokens.take("times", "time")))
        return { line, type: word, how, formula, steps: [] };
      throw tokens.wrong(
        'Write "repeat 3 times", or "repeat until" and a test, like: repeat until defender.troops = 0',
      );
    }
    case "draw":
      return { line, type: "wins", whose: undefined, words: readVerdict(tokens, "draw") };
    case "say":
    case "refuse":
      return { line, type: word, sentence: readSentence(tokens, `${word} "Too few to attack"`) };
    case "break":
    case "stop":
      return { line, type: word };
    default:
      return readDeed(tokens, word);
  }
}

/** What follows a side, or `each`. */
function readDeed(tokens: Tokens, whose: Party | "each"): Step {
  const { line } = tokens;
  const type = tokens.peek(1).key === "=" ? undefined : tokens.take("loses", "gains");
  if (type) {
    if (type === "gains") tokens.requireRulebook2(type);
    const first = tokens.peek();
    const formula = readFormula(tokens);
    const amount = tokens.since(first);
    return { line, type, whose, formula, amount, which: tokens.peek().type === "word" ? tokens.rest() : "" };
  }
  if (whose === "each" || tokens.take(".")) return readSetting(tokens, whose);
  if (whose === "nation")
    throw tokens.wrong('Write "nation gains 10 gold", "nation loses 100 troops" or "nation.morale = 9".');
  if (tokens.take("wins")) return { line, type: "wins", whose, words: readVerdict(tokens, `${whose} wins`) };
  const forms = `Write "${whose} wins", "${whose} loses 10% of ${whose}.troops" or "${whose}.score = d20".`;
  if (tokens.done) throw tokens.wrong(`This line is not finished. ${forms}`);
  const { typed } = tokens.peek();
  throw tokens.wrong(
    `${quoted(typed)} cannot follow "${whose}"${guess(typed, ["wins", "loses", ...(tokens.dialect === 1 ? [] : ["gains"])], forms)}`,
  );
}

function readSetting(tokens: Tokens, whose: Party | "each" | undefined): Step {
  const { line } = tokens;
  const name = tokens.takeName("score = d20");
  if (!tokens.take("=")) throw tokens.wrong(`After the name comes "=", like: ${name.typed} = d20. A name is one word.`);
  if (!tokens.take("ask")) return { line, type: "set", whose, name, formula: readFormula(tokens) };

  if (tokens.dialect === "every turn")
    throw tokens.wrong(
      '"every turn" cannot ask, since a turn waits for nobody. Use dice, or a value from a "keep" line.',
    );
  const example = 'choice = ask attacker "Press on?": fight, retreat';
  const asked = tokens.take(...PARTIES);
  if (!asked || whose === "each") throw tokens.wrong(`Ask one side at a time, like: ${example}`);
  const prompt = readSentence(tokens, example);
  if (!tokens.take(":")) throw tokens.wrong(`After the question come a colon and the answers, like: ${example}`);
  const answers = readChoices(tokens, example);
  if (answers.length > ROOM.answers) throw tokens.wrong(`Discord has room for ${ROOM.answers} answers at most.`);
  const unfit = answers.find(({ text }) => text.length > ROOM.answer || text.includes(":"));
  if (unfit)
    throw tokens.wrong(`${quoted(unfit.text)} cannot be a button. Use up to ${ROOM.answer} letters, and no colon.`);
  return { line, type: "ask", whose, name, asked, prompt, answers };
}

function readVerdict(tokens: Tokens, step: string): string | undefined {
  const words = tokens.takeText();
  if (tokens.done) return words || undefined;
  if (tokens.peek().key === ".") finish(tokens);
  if (tokens.take("if"))
    throw tokens.wrong(`The test comes first, on its own line: "if …", then "${step}", then "end".`);
  throw tokens.wrong(`Only words in quotation marks may follow, like: ${step} "The line holds"`);
}

function readSentence(tokens: Tokens, example: string): Sentence {
  const text = tokens.takeText();
  if (!text?.trim()) throw tokens.wrong(`Put the words between double quotation marks, like: ${example}`);
  return text.split(/\{([^{}]*)\}/).map((part, index) => {
    if (index % 2 === 0) return part;
    const inside = new Tokens(tokens.line, tokens.dialect, `{${part}}`);
    inside.next();
    const formula = readFormula(inside);
    inside.take("}");
    finish(inside);
    return formula;
  });
}

function notAStep(tokens: Tokens): string {
  const [first, second] = [tokens.peek(), tokens.peek(1)];
  const known = OTHER_WORDS.get(first.key);
  if (["+=", "-=", "*="].includes(second.key))
    return `Write it in full, like: ${first.typed} = ${first.typed} ${second.key[0]} 1`;
  if (second.type === "word" && tokens.peek(2).key === "=" && !known && first.type === "word") {
    return `A name is one word, like ${first.typed}_${second.typed}. For a side's own, write "attacker.${second.typed}" or "each ${second.typed}".`;
  }
  if (known) return known;
  const forms = 'A step looks like "score = d20 + 2", "attacker wins" or "if score > 10". Begin a note with #.';
  return `A step cannot begin with ${quoted(first.typed)}${guess(first.typed, [...OPENERS, ...(tokens.dialect === 1 ? [] : NEWER_OPENERS)], forms)}`;
}
