import { SIDES, type Side } from "../../../engine/sides.ts";
import type { Line } from "../mistake.ts";
import type { Book } from "../read/book.ts";
import type { Formula, Party } from "../read/formula.ts";
import { everyStep, type Step } from "../read/steps.ts";
import type { Lookup } from "../read/tables.ts";
import type { Name } from "../read/tokens.ts";
import type { Words } from "../run/values.ts";
import type { KeptRule } from "./kept.ts";
import type { Kinds } from "./kinds.ts";
import type { Compile, Sheet, Term } from "./term.ts";
import type { Wares } from "./wares.ts";

/** A name that an input or a step gives a value to. */
export interface Variable {
  name: Name;
  /** In `Fight.values`. */
  slot: number;
  isRead: boolean;
  isAsked?: true;
  /** What the steps may set it to. */
  formulas: Formula[];
  /** The words that it can be, for a `one of` input or an answer. */
  choices?: readonly Words[] | undefined;
  /** The table of an `any of` input. */
  listOf?: Lookup | undefined;
  /** The line that declares it, if it is an input. */
  input?: Line;
  kept?: KeptRule;
}

/** What all the actions of a rulebook, and its `every turn`, have in common. */
export interface Common {
  book: Book;
  kinds: Kinds | undefined;
  wares: Wares;
  kept: KeptRule[];
  /** Each table is compiled once. */
  sheets: Map<Lookup, Sheet>;
}

/** What the compiler knows while it goes through one action, or through `every turn`. */
export class Scope {
  readonly book: Book;
  readonly kinds: Kinds | undefined;
  readonly wares: Wares;
  readonly kept: KeptRule[];
  readonly isTurn: boolean;
  /** The kinds of goods that the steps read or take away, and so must be told of. */
  readonly needs = new Set<string>();
  /** Some step gains goods, or loses a resource. */
  movesGoods = false;
  readonly sheets: Map<Lookup, Sheet>;
  /** `compileFormula` in this scope, for the files that it imports and that so cannot import it. */
  readonly compile: Compile;
  readonly names = new Map<string, Term>();
  /** What is allowed, but probably not what the author meant. */
  readonly remarks: { line: Line; text: () => string }[] = [];
  /** What gives wrong results. A new text is refused for these, and a stored one keeps its meaning. */
  readonly objections: { line: Line; text: string }[] = [];
  /** Whoever has a line that makes it win. */
  readonly mayWin = new Set<Party | undefined>();

  decisive: ReadonlySet<Line> = new Set();
  line: Line;
  /** The side that an `each` line is being compiled for. */
  side: Side | undefined;
  /** The side that the line is about, whose name the working need not repeat. */
  subject: string | undefined;
  inUnits = false;
  inPlaces = false;
  loops = 0;
  /** A die may have been rolled on some way to this point. */
  rolled = false;
  /** The work of all the formulas compiled so far: one for each part, and more for a slow one. */
  terms = 0;

  readonly #variables = {
    shared: new Map<string, Variable>(),
    attacker: new Map<string, Variable>(),
    defender: new Map<string, Variable>(),
  };
  #slots = 0;
  #seen = 1;
  #isApart = false;

  constructor(
    { book, kinds, wares, kept, sheets }: Common,
    compile: (formula: Formula, scope: Scope) => Term,
    isTurn = false,
  ) {
    this.wares = wares;
    this.kept = kept;
    this.isTurn = isTurn;
    // So that a bare name is the nation's, as it is the side's in an `each` line.
    if (isTurn) this.side = "attacker";
    this.compile = (formula) => compile(formula, this);
    this.sheets = sheets;
    this.book = book;
    this.kinds = kinds;
    this.line = book.line;
  }

  find(side: Side | undefined, key: string): Variable | undefined {
    return this.#variables[side ?? "shared"].get(key);
  }

  declare(side: Side | undefined, name: Name): Variable {
    const variable = this.find(side, name.key) ?? { name, slot: this.#slots++, isRead: false, formulas: [] };
    this.#variables[side ?? "shared"].set(name.key, variable);
    return variable;
  }

  /** Each kept value is a name in every action, but an option only of those that use it. */
  declareKept(): { rule: KeptRule; side: Side | undefined; variable: Variable }[] {
    const sides = this.isTurn ? SIDES.slice(0, 1) : SIDES;
    return this.kept.flatMap((rule) =>
      (rule.on === "force" ? sides : [undefined]).map((side) => ({
        rule,
        side,
        variable: Object.assign(this.declare(side, rule.declared.name), { kept: rule, choices: rule.option.choices }),
      })),
    );
  }

  /** A loop may read a name above the line that sets it, so all are known from the start. */
  declareAll(steps: readonly Step[]): void {
    for (const step of everyStep(steps)) {
      if (step.type === "set" || step.type === "ask") {
        const { whose, name } = step;
        const owners =
          whose === "nation"
            ? (["attacker"] as const)
            : whose === undefined || whose === "attacker" || whose === "defender"
              ? [whose]
              : SIDES;
        for (const variable of owners.map((owner) => this.declare(owner, name))) {
          variable.choices = step.type === "ask" ? [...(variable.choices ?? []), ...step.answers] : undefined;
          if (step.type === "set") variable.formulas.push(step.formula);
          else variable.isAsked = true;
        }
      }
    }
  }

  variables(): Variable[] {
    return Object.values(this.#variables).flatMap((variables) => [...variables.values()]);
  }

  namesOf(side: Side | undefined): string[] {
    return [...this.#variables[side ?? "shared"].values()].map(({ name }) => name.typed);
  }

  /** A fresh slot in `Fight.seen`. What is compiled apart is never shown, and shares the first. */
  slot(): number {
    return this.#isApart ? 0 : this.#seen++;
  }

  rollsDice(): void {
    this.rolled = true;
  }

  /** Compiles something that is not part of this line, and so adds nothing to its work or its dice. */
  apart<T>(compile: () => T): T {
    const { rolled, terms } = this;
    this.#isApart = true;
    const compiled = compile();
    this.#isApart = false;
    Object.assign(this, { rolled, terms });
    return compiled;
  }

  /** The topic of this line's working, if it decides who wins. */
  topic(): string | undefined {
    return this.decisive.has(this.line) ? `line ${this.line.number}` : undefined;
  }

  object(text: string): void {
    this.objections.push({ line: this.line, text });
  }

  remark(text: () => string): void {
    this.remarks.push({ line: this.line, text });
  }
}
