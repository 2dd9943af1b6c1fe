import { unfinishedOf } from "../../campaign/engagements.ts";
import { readinessOf } from "../../campaign/free.ts";
import type { Game } from "../../campaign/game.ts";
import { spelt } from "../../campaign/muster/identify.ts";
import { fullName, type Holder } from "../../campaign/muster/roster.ts";
import { allArmies, servingNations } from "../../campaign/nations.ts";
import { fighting, foeOf, spellIn, warsOf } from "../../campaign/war/wars.ts";
import { groupsOf } from "../../engine/groups.ts";
import { countOf, type Holding, isEmpty } from "../../engine/holding.ts";
import type { Action, Options } from "../../engine/ruleset.ts";
import { writeHolding } from "../../reading/holding.ts";
import { type Option, readInput } from "../../reading/input.ts";
import { nameKey } from "../../reading/names.ts";
import { partyList } from "../../reading/party-list.ts";
import type { Call } from "../framework/command.ts";
import type { AttackAnswer, AttackQuestion, Rule } from "./plan.ts";

/** An army, or what a nation has in none. */
interface Candidate extends Holder {
  free: Holding;
  /** It holds the kind of unit that the action is fought with. */
  suits: boolean;
  /** Its place, or that it is the rest of a nation which has armies. */
  where: string | null | undefined;
}

/** A player's own forces. A moderator may lead anyone's, and finds their own first. */
export async function whoAttacks(call: Call, rule: Rule, option: Option): Promise<AttackQuestion> {
  const isOwn = ({ nation }: Holder): boolean => nation.owner === call.member;
  const all = candidatesFor(call.game, rule, option).filter((one) => call.moderator || isOwn(one));
  const answers = preferring(all, [isOwn, ({ suits }) => suits, ({ army }) => army !== undefined]).map((one) =>
    answerOf(one, option, call.moderator ? fullName(one) : (one.army ?? one.nation).name),
  );
  return { prompt: "Who attacks?", answers, option, obvious: answers.length === 1 };
}

/** Everyone else's: first those at war with the attacker, and of those the ones in the same place. */
export async function whoDefends(call: Call, rule: Rule, option: Option, known: Options): Promise<AttackQuestion> {
  const [attacker] = partyList.safeParse([known.attacker].flat()).data ?? [];
  const all = candidatesFor(call.game, rule, option);
  const ours = all.filter(({ nation }) => nation.name === attacker?.name);
  const place = nameKey(ours.find(({ army }) => army?.id === attacker?.army?.id)?.army?.place ?? "");
  const wars = warsOf(
    call.game,
    ours.slice(0, 1).map(({ nation }) => foeOf(nation)),
  );
  const enemies = new Set(
    wars.flatMap((war) => {
      const side = ours[0] && spellIn(war, foeOf(ours[0].nation))?.side;
      return fighting(war).flatMap((member) => (member.side === side ? [] : member.nation));
    }),
  );

  const isEnemy = ({ nation }: Holder): boolean => enemies.has(nation.id);
  const isNear = ({ army }: Holder): boolean => place !== "" && nameKey(army?.place ?? "") === place;
  const theirs = all.filter(({ nation }) => nation.name !== attacker?.name);
  const answers = preferring(theirs, [isEnemy, ({ suits }) => suits, isNear]).map((one) =>
    answerOf(one, option, fullName(one), isEnemy(one) && "at war"),
  );
  return { prompt: "Who is the target?", answers, option };
}

function candidatesFor(game: Game, { action }: Rule, option: Option): Candidate[] {
  const nations = servingNations(game);
  const armies = groupsOf(allArmies(game), ({ nation }) => nation);
  const unfinished = unfinishedOf(
    game,
    nations.map(({ id }) => id),
  );
  const kinds = kindsUsedBy(action);
  return nations.flatMap((nation) => {
    const own = armies.get(nation.id) ?? [];
    return [...own.map((army) => ({ nation, army })), { nation }].flatMap((holder: Holder) => {
      const { free } = readinessOf(holder, own, unfinished);
      const isRest = !holder.army && own.length > 0;
      if (option.draws ? !option.draws(free) : isRest && isEmpty(free)) return [];
      const where = isRest ? "in no army" : holder.army?.place;
      return { ...holder, free, where, suits: kinds.some((kind) => countOf(free.units, kind) > 0) };
    });
  });
}

/** An action does not list them, but its example brings them. */
function kindsUsedBy({ input, examples: [example], commits }: Action): string[] {
  return Object.keys(commits?.(readInput(input, example), null).attacker?.[0]?.brings ?? {});
}

/** Those that pass the first test come first, and each later test settles ties. */
function preferring(candidates: Candidate[], tests: ((candidate: Candidate) => boolean)[]): Candidate[] {
  return tests.reduceRight(
    (sorted, passes) => [...sorted.filter(passes), ...sorted.filter((one) => !passes(one))],
    candidates,
  );
}

/** The party is given as parsed, since a name such as "Task Force 58" could be read another way. */
function answerOf(
  candidate: Candidate,

  option: Option,
  label: string,
  mark?: string | false,
): AttackAnswer {
  const { nation, army, free, where } = candidate;
  const party = spelt({ option, party: { name: nation.name, ...(option.draws && { all: true }) } }, candidate, free);
  return {
    key: army ? `army-${army.id}` : `nation-${nation.id}`,
    label,
    detail: [writeHolding(free), where, mark].filter(Boolean).join(" · "),
    gives: { options: { [option.name]: option.draws ? [party] : party } },
  };
}
