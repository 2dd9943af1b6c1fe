import { type Holding, isEmpty, outOf, unitsAmong, without } from "../../engine/holding.ts";
import type { BySide, Party } from "../../engine/sides.ts";
import { grouped } from "../../engine/words.ts";
import type { Foe } from "../../log/ledger.ts";
import { writeHolding, writeUnits } from "../../reading/holding.ts";
import { engagementsIn } from "../engagements.ts";
import { detachmentsOf, fightsNamed, type Readiness } from "../free.ts";
import type { Game } from "../game.ts";
import { armiesOf, nationsOf } from "../nations.ts";
import { keepsUnits } from "../parts.ts";
import { warEndedSince } from "../war/fronts.ts";
import { enemyAmong, spellIn, warsOf } from "../war/wars.ts";
import { fullName, type Holder } from "./roster.ts";
/** A party that is on the ledger, and what it brings. */
export interface Fielded extends Holder, Readiness {
  party: Party;
  brings: Holding;
}

/** What a moderator must confirm about these parties. Only a battle that the ledger keeps can overdraw them. */
export function concernsOf(fielded: readonly Fielded[], isKept: boolean): string[] {
  const countsUnits = fielded.some(keepsUnits);
  return [...fielded.flatMap(standIn), ...(isKept ? fielded.flatMap((one) => overdraft(one, countsUnits)) : [])];
}

/** A mention gives a member that side's buttons, surrender among them. */
function standIn({ party: { name, player }, nation: { owner, retired } }: Fielded): string[] {
  return player && owner && player !== owner && !retired
    ? [`<@${player}> would play ${name}, which belongs to <@${owner}>.`]
    : [];
}

function overdraft(fielded: Fielded, countsUnits: boolean): string[] {
  const { nation, army, brings, free, busy, fights } = fielded;
  if (nation.retired) return [`${nation.name} is retired, so its losses will not be kept.`];
  const name = fullName(fielded);
  const outside = !army && free.troops + busy.troops < nation.troops ? " outside its armies" : "";
  const where = `unfinished fights (${fightsNamed(fights)})`;
  const warnings: string[] = [];
  if (brings.troops > free.troops) {
    const rest = busy.troops > 0 ? `, with ${grouped(busy.troops)} in ${where}` : "";
    warnings.push(`${name} commits ${grouped(brings.troops)} but has ${grouped(free.troops)} free${outside}${rest}.`);
  }
  const lacking = unitsAmong(without(brings, free).units);
  if (countsUnits && Object.keys(lacking).length > 0) {
    const rest = fights.length > 0 ? `, and is in ${where}` : "";
    warnings.push(
      `${name} commits ${writeUnits(lacking)} more than it has free${army ? "" : " outside its armies"}${rest}.`,
    );
  }
  return warnings;
}

/** A battle puts its sides at war. That is asked about between allies, and after a peace made since `askedAt`. */
export function warConcerns(game: Game, foes: BySide<Foe[]>, askedAt: number | undefined): string[] {
  const wars = warsOf(game, foes.attacker);
  const atPeace = foes.attacker.flatMap((one) => {
    const its = wars.filter((war) => spellIn(war, one));
    return foes.defender
      .filter((other) => !its.some((war) => enemyAmong(war, one, [other])))
      .map((other) => ({ one, other, shared: its.find((war) => spellIn(war, other)) }));
  });
  const betrayals = atPeace.flatMap(({ one, other, shared }) =>
    shared ? `${one.name} and ${other.name} are allies in war ${shared.id}, and this would put them at war.` : [],
  );
  const ended = atPeace.length > 0 && askedAt !== undefined && warEndedSince(game, foes, askedAt);
  return [
    ...betrayals.slice(0, 3),
    ...(ended ? [`This was asked for before the peace in war ${ended}, and would break it.`] : []),
  ];
}

/** What has happened to the nations of an unfinished fight that it would go on in spite of. */
export function fightConcerns(game: Game, number: number): string[] {
  const open = engagementsIn(game, number).filter(({ state }) => state === "open");
  const nations = nationsOf(game, open);
  const armies = armiesOf(
    game,
    nations.map(({ id }) => id),
  );
  return nations.flatMap((nation) => {
    if (nation.retired) return `${nation.name} has been retired, and is still fighting in #${number}.`;
    return open
      .filter((row) => row.nation === nation.id)
      .flatMap(detachmentsOf)
      .flatMap((detachment) => {
        const army = armies.find(({ id }) => id === detachment.army);
        const brought = keepsUnits({ nation, army }) ? detachment : { ...detachment, units: {} };
        const left = outOf(army ?? nation, brought);
        if (isEmpty(without(brought, left))) return [];
        return `${fullName({ nation, army })} fights in #${number} with ${writeHolding(brought)}, but has ${writeHolding(left)} left.`;
      });
  });
}
