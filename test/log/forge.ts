import { createChecker, Flaw } from "../../src/log/check/index.ts";
import { hashOf, NO_HASH } from "../../src/log/entry.ts";
import { hash } from "../../src/rng/hash.ts";
import { builtIn } from "../../src/rulesets/index.ts";

export const bodyOf = (entry) => JSON.parse(entry.body);

export const jsonLines = (entries) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");

export function checkerAfter(entries) {
  const checker = createChecker(builtIn);
  for (const entry of entries) checker.add(entry);
  return checker;
}

export const summaryOf = (entries) => checkerAfter(entries).summary();

/** The flaw that a log fails with, if any. */
export const flawIn = (entries) => flawOf(() => summaryOf(entries));

/** Any error but a flaw is a crash, and fails the test. */
export function flawOf(check) {
  try {
    check();
    return undefined;
  } catch (error) {
    if (!(error instanceof Flaw)) throw error;
    return { seq: error.seq, why: error.message };
  }
}

/** What a careful forger does last: every number, link, digest and hash made to fit. */
export function rechain(entries) {
  let prev = NO_HASH;
  return entries.map((entry, seq) => {
    const fields = { ...entry, seq, prev, digest: entry.body === null ? entry.digest : hash(entry.body) };
    prev = hashOf(fields);
    return { ...fields, hash: prev };
  });
}

/** `edit` changes the parsed body in place. */
export function edited(entry, edit) {
  const body = bodyOf(entry);
  edit(body);
  return { ...entry, body: JSON.stringify(body) };
}

export const forged = (log, entry, edit) => rechain(log.with(entry.seq, edited(entry, edit)));

/** A log as a member exports it. */
export function withHiddenLeftOut(log) {
  const revealed = new Set(log.filter(({ kind }) => kind === "reveal").map(({ battle }) => battle));
  const opens = {
    close: (body) => body.orders,
    plan: (body) => [...body.orders, ...body.opened],
    roll: (body) => [body.plan - 1],
  };
  const opened = new Set(log.flatMap((entry) => opens[entry.kind]?.(bodyOf(entry)) ?? []));
  const isSealed = ({ hidden, battle, seq }) => hidden && !revealed.has(battle) && !opened.has(seq);
  return log.map((entry) => (isSealed(entry) ? { ...entry, body: null } : entry));
}

/** The first entry of a kind that passes `wanted(body, entry)`. */
export function first(log, kind, wanted = () => true) {
  const found = log.find((entry) => entry.kind === kind && wanted(bodyOf(entry), entry));
  if (!found) throw new Error(`The log has no such ${kind}`);
  return found;
}
