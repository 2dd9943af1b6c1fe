import { sum } from "../../engine/arithmetic.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { metered, unlessLong, workBudget } from "../../engine/meter.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/ruleset.ts";
import { Flaw } from "../../log/check/flaw.ts";
import { checkBattle, type Link } from "../../log/check/one-battle.ts";
import type { Entry } from "../../log/entry.ts";
import { battleOutline, battlePages, envelopesAt, findEntry, firstOfKind } from "../../store/entries.ts";
import type { Records } from "../../store/schema.ts";
import { unknownNumber } from "../find.ts";
import type { Job } from "./tasks.ts";
import { onThread } from "./thread.ts";

/** Every die is in the record, so one this short has few. */
const SHORT_BYTES = 60_000;
export const MAX_MB_VERIFIED = 32;

/** Checks one battle's entries. Says what it checked, or throws a `Flaw`. */
export async function runChecks(records: Records, number: number, catalogue: Catalogue): Promise<string[]> {
  const bytes = sum((await battleOutline(records, number)).map((entry) => entry.bytes));
  if (bytes === 0) throw unknownNumber(number);
  if (bytes > MAX_MB_VERIFIED * 2 ** 20) {
    throw new Refusal(
      `The record of #${number} is over the limit of ${MAX_MB_VERIFIED} MB for /verify. Check it with /log export and /log verifier.`,
    );
  }

  const job = async (): Promise<Job<"check">> => {
    const links = await linksOf(records, number);
    const start = links[0]?.entry.body?.slice(0, 2000) ?? "";
    return {
      task: "check",
      given: links,
      rulebooks: catalogue.rulebooks.filter(({ digest }) => start.includes(digest)),
    };
  };
  if (bytes > SHORT_BYTES) return onThread(records.server, job);
  const short = await job();
  return unlessLong(() => checkBattle(short.given, hurriedCatalogue(catalogue))) ?? onThread(records.server, short);
}

/** The entry just before each of these, without its body. */
export async function linked(records: Records, entries: readonly Entry[]): Promise<Link[]> {
  const before = await envelopesAt(
    records,
    entries.map(({ seq }) => seq - 1),
  );
  return entries.map((entry) => {
    const previous = before.get(entry.seq - 1);
    if (!previous) throw new Flaw(entry.seq, "The entry before it is missing.");
    return { entry, previous };
  });
}

async function linksOf(records: Records, number: number): Promise<Link[]> {
  const links: Link[] = [];
  for await (const page of battlePages(records, number)) links.push(...(await linked(records, page)));
  const [first, ...later] = links;
  const seq = first && /"ordered":\{"plan":(\d+)/.exec(first.entry.body ?? "")?.[1];
  if (!seq) return links;
  const [plan, roll] = [await findEntry(records, "seq", Number(seq)), await firstOfKind(records, "roll", Number(seq))];
  return [{ ...first, turn: plan && roll && { plan, roll } }, ...later];
}

/** Checking runs a rule several times over, so all its runs share one patience. */
function hurriedCatalogue(catalogue: Catalogue): Catalogue {
  const { language, rulesets } = catalogue;
  const spend = workBudget();
  const hurry = (ruleset: Ruleset): Ruleset =>
    ruleset.rulebook ? { ...ruleset, actions: ruleset.actions.map((action) => metered(action, () => spend)) } : ruleset;
  return {
    ...catalogue,
    rulesets: rulesets.map(hurry),
    language: language && { ...language, compile: (text, digest) => hurry(language.compile(text, digest)) },
  };
}
