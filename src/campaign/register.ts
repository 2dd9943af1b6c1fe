import { Refusal } from "../engine/refusal.ts";
import { grouped, quoted } from "../engine/words.ts";
import type { Engagement, LedgerChange, Movement, Particulars } from "../log/ledger.ts";
import { parseForce, parseParty } from "../reading/force.ts";
import { didYouMean, nameKey } from "../reading/names.ts";
import { withMissing, withWounded } from "../store/ledger/engagements.ts";
import { allNations, type Nation, nationsNamed } from "../store/ledger/nations.ts";
import type { Records } from "../store/schema.ts";
import { move } from "./movements.ts";

const MAX_REGISTERED = 2000;

/** What is left out stays as it is, and null clears. */
export interface Edits {
  owner?: string | null | undefined;
  traits: Record<string, string | null>;
}

export interface Enrolment extends Edits {
  name: string;
  troops: number | undefined;
}

/** A name is of use only if it can be typed in a force. */
export function parseNationName(typed: string): string {
  const { name, player } = parseParty(typed);
  if (player) throw new Refusal("A name cannot mention a member. Give the member as its owner.");
  if (!readsBack(name)) {
    throw new Refusal("That name would be misread in a force. Leave out any semicolons, brackets and large numbers.");
  }
  return name;
}

function readsBack(name: string): boolean {
  try {
    return parseForce(`${name}: 5,000`, { unnamed: "", notes: true })[0]?.name === name;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

export async function findNation(records: Records, name: string): Promise<Nation> {
  const [nation] = await nationsNamed(records, [name]);
  if (nation) return nation;
  const hint = didYouMean(
    name,
    (await allNations(records)).map((other) => other.name),
  );
  throw new Refusal(`${quoted(name)} is not registered. ${hint || "A moderator can register it with /nation add."}`);
}

export async function findServing(records: Records, name: string): Promise<Nation> {
  const nation = await findNation(records, name);
  if (nation.retired) throw new Refusal(`${nation.name} is retired. A moderator can bring it back with /nation add.`);
  return nation;
}

export function edited({ id, name, owner, traits, retired }: Particulars, edits: Edits): Particulars {
  const kept = Object.entries({ ...traits, ...edits.traits }).flatMap(([trait, value]) =>
    value === null ? [] : [[trait, value]],
  );
  return {
    id,
    name,
    owner: edits.owner === undefined ? owner : edits.owner,
    traits: Object.fromEntries(kept),
    retired,
  };
}

export function isUnchanged(before: Particulars, after: Particulars): boolean {
  return JSON.stringify(edited(before, { traits: {} })) === JSON.stringify(edited(after, { traits: {} }));
}

/** Registers new nations, and brings those on file, retired or not, up to date. */
export async function enrol(
  records: Records,
  onFile: Nation[],
  enrolments: Enrolment[],
  cause: "add" | "import",
): Promise<LedgerChange & Required<Pick<LedgerChange, "nations" | "movements">>> {
  const byKey = new Map(onFile.map((nation) => [nation.key, nation]));
  const nations: Particulars[] = [];
  const movements: Movement[] = [];
  const engagements: Engagement[] = [];
  let registered = onFile.length;
  for (const { name, troops, ...edits } of enrolments) {
    const known = byKey.get(nameKey(name));
    const before = known ?? { id: ++registered, name, owner: null, traits: {}, retired: false, troops: 0 };
    const after = { ...edited(before, edits), retired: false };
    if (!known || !isUnchanged(before, after)) nations.push(after);
    const amount = (troops ?? before.troops) - before.troops;
    if (!known || amount !== 0) movements.push(move(before, amount, { cause }));
    if (known?.retired && amount !== 0) engagements.push(...(await writeOff(records, known)));
  }
  if (registered > MAX_REGISTERED)
    throw new Refusal(`A server can register at most ${grouped(MAX_REGISTERED)} nations.`);
  return { nations, movements, ...(engagements.length > 0 && { engagements }) };
}

/** A nation back from retirement with a new total starts afresh, and must not get its old losses back on top. */
async function writeOff(records: Records, nation: Nation): Promise<Engagement[]> {
  const away = [...(await withMissing(records, nation.id)), ...(await withWounded(records))];
  const rows = new Map(away.filter((row) => row.nation === nation.id).map((row) => [row.battle, row]));
  return [...rows.values()].map((row) => ({ ...row, missing: 0, wounded: 0 }));
}
