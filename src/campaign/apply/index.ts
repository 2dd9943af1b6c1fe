import { addToAccounts } from "../../log/economy.ts";
import type { Logged, LoggedAs } from "../../log/entry.ts";
import type { Start } from "../../log/events.ts";
import type { LedgerChange } from "../../log/ledger.ts";
import type { Asked, BattleRecord, Game } from "../game.ts";
import { applyLedger } from "./ledger.ts";
import { applyToSeason } from "./seasons.ts";
import { applyToTurn } from "./turns.ts";

/**
 * The game after these entries. They state results, so this needs no rules and no clock. The code in this folder
 * changes a copy's lists and maps, and replaces what is in them whole, so the game that was given stays as it was.
 */
export function apply(before: Game, ...entries: readonly Logged[]): Game {
  const game = copyOf(before);
  for (const entry of entries) applyInPlace(game, entry);
  return game;
}

/** The game as it would be after a change that has not been recorded. */
export function withChange(before: Game, change: LedgerChange): Game {
  const game = copyOf(before);
  applyLedger(game, { seq: before.seq + 1, body: { at: new Date(0).toISOString() } }, change);
  return game;
}

/** Only for a copy that nobody else has. */
export function applyInPlace(game: Game, entry: Logged): void {
  applyKind(game, entry);
  applyToTurn(game, entry);
  applyToSeason(game, entry);
  if ("ledger" in entry.body && entry.body.ledger) applyLedger(game, entry, entry.body.ledger);
  game.seq = entry.seq;
  game.hash = entry.hash;
}

function copyOf(game: Game): Game {
  return {
    ...game,
    battles: [...game.battles],
    asked: new Map(game.asked),
    nations: new Map(game.nations),
    armies: new Map(game.armies),
    wars: new Map(game.wars),
    lines: [...game.lines],
    renames: [...game.renames],
    handovers: [...game.handovers],
    traitChanges: [...game.traitChanges],
    calendars: [...game.calendars],
    orders: new Map(game.orders),
    sealed: new Set(game.sealed),
    reinforced: new Map(game.reinforced),
    done: new Set(game.done),
    turns: [...game.turns],
  };
}

function applyKind(game: Game, entry: Logged): void {
  const { seq, hash } = entry;
  const battle = game.battles[entry.battle - 1];
  const change = (changes: Partial<BattleRecord>): void => {
    if (battle) game.battles[entry.battle - 1] = { ...battle, ...changes };
  };

  switch (entry.kind) {
    case "step":
      if (entry.body.start) addBattle(game, entry, entry.body.start);
      else if (entry.body.outcome) change({ outcome: entry.body.outcome, state: "done", hash });
      break;
    case "amend": {
      const { input, outcome, names, players, proposal } = entry.body;
      change({ input, outcome, hash, lineups: [...(battle?.lineups ?? []), { names, players }] });
      if (proposal) answer(game, proposal.seq, seq);
      break;
    }
    case "reveal":
      change({ hidden: false });
      break;
    case "void":
      change({ state: "void", ...(entry.body.reveals && { hidden: false }) });
      for (const [proposal, asked] of game.asked) if (asked.battle === entry.battle) answer(game, proposal, seq);
      break;
    case "request":
    case "propose":
    case "propose-void":
    case "offer":
      game.asked.set(seq, { battle: entry.battle, responses: [], answer: undefined });
      break;
    case "accept":
    case "edit":
      whilePending(game, entry.body.of, (asked) => ({ ...asked, responses: [...asked.responses, seq] }));
      break;
    case "decline":
    case "withdraw":
    case "enact":
      answer(game, entry.body.of, seq);
      break;
    case "season-end":
      for (const asked of game.asked.keys()) answer(game, asked, seq);
      break;
    case "setting":
      putSetting(game, entry.body.key, entry.body.value);
      break;
    case "economy":
      if (entry.body.arrived) game.deliveries = [];
      game.accounts = new Map(game.accounts);
      addToAccounts(game.accounts, seq, entry.body);
      break;
    case "rulebook":
      addRulebook(game, entry);
      break;
  }
}

function addBattle(game: Game, entry: LoggedAs<"step">, start: Start): void {
  const { ruleset, version, digest, action, input, title, names, players, request } = start;
  const { by, at, outcome } = entry.body;
  game.battles.push({
    number: entry.battle,
    seq: entry.seq,
    at: Date.parse(at),
    ruleset,
    version,
    digest,
    action,
    input,
    title,
    place: start.place,
    outcome,
    hash: entry.hash,
    state: outcome ? "done" : "open",
    hidden: entry.hidden,
    roller: by,
    asker: request?.by,
    lineups: [{ names, players }],
    engagements: [],
  });
  if (request) answer(game, request.seq, entry.seq);
}

function whilePending(game: Game, seq: number, change: (asked: Asked) => Asked): void {
  const asked = game.asked.get(seq);
  if (asked && asked.answer === undefined) game.asked.set(seq, change(asked));
}

function answer(game: Game, seq: number, answer: number): void {
  whilePending(game, seq, (asked) => ({ ...asked, answer }));
}

function putSetting(game: Game, key: string, value: string | null): void {
  const { [key]: _, ...others } = game.settings;
  game.settings = value === null ? others : { ...others, [key]: value };
}

function addRulebook(game: Game, { body: { ruleset, version, digest, text } }: LoggedAs<"rulebook">): void {
  game.rulebooks = [...game.rulebooks, { ruleset, version, digest, text }];
  // A server that has chosen its games means to play the one that it has just added.
  const { rulesets } = game.settings;
  if (text !== null && rulesets && !rulesets.split(",").includes(ruleset)) {
    putSetting(game, "rulesets", `${rulesets},${ruleset}`);
  }
}
