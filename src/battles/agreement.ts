import type { Holder } from "../campaign/muster/roster.ts";
import { type Battle, partiesOf } from "../engine/ruleset.ts";
import { type BySide, type Party, SIDES, type Side } from "../engine/sides.ts";
import { sameJson } from "../log/check/json.ts";
import type { Terms } from "../log/terms.ts";
import { choosesFor, type Participants } from "./stakes.ts";

/** A requested battle as the ledger would field it now. */
export interface Fielding {
  battle: Battle;
  /** One for each party, in order. Undefined for a party that is not registered. */
  holders: BySide<(Holder | undefined)[]>;
}

/** A form that a request has had, and the entry that gave it that form. */
export interface Version {
  battle: Battle;
  by: string;
  kind: "request" | "edit" | "accept";
}

/** Troops that one member has sent into a battle, and that belong to another who has not accepted. */
export interface Borrowed {
  nation: string;
  owner: string;
  by: string;
}

export interface Agreement {
  /** Those whose acceptance is of the battle as it would be rolled now. */
  accepted: string[];
  /** Those who accepted it before the ledger changed its forces or terms. */
  lapsed: string[];
  /** The players who have yet to accept. */
  awaited: string[];
  /** A defending player, once every defender has accepted. */
  agreed: string | undefined;
  borrowed: Borrowed[];
}

/** Being a moderator is not enough: nobody agrees on a player's behalf. */
export function defends(request: Participants, member: string): boolean {
  return choosesFor(request, { member, moderator: false }, "defender");
}

/** Each player accepts their own part of a request, except the asker for a part that they wrote themselves. */
export function agreementOn(request: Terms & Participants & { versions: Version[] }, now: Fielding): Agreement {
  const asker = request.request.body.by;
  const standing = request.acceptances.filter(({ saw = request.input }) => sameJson(saw, now.battle.input));
  const accepted = distinct(standing.map(({ by }) => by));
  const unaccepted = partsOf(request.versions, now).filter(
    ({ player, author }) => !accepted.includes(player) && !(player === asker && author.by === asker),
  );

  const allDefendersIn = unaccepted.every(({ side }) => side !== "defender");
  const agreed = allDefendersIn ? accepted.findLast((member) => defends(request, member)) : undefined;
  // A nation that was left with no owner, or handed to its enemy, is still answered for by its last player.
  const formerDefenders = allDefendersIn && !agreed ? request.playing.defender.filter((one) => one !== asker) : [];
  // Being attacked needs no consent, so a defender counts as borrowed only if another defender brought it.
  const isByDefender = ({ kind, by }: Version): boolean => kind === "accept" || request.playing.defender.includes(by);
  const borrowed = unaccepted.flatMap(({ side, holder, player, author }) =>
    holder?.nation.owner && author.by !== player && (side === "attacker" || isByDefender(author))
      ? { nation: holder.nation.name, owner: player, by: author.by }
      : [],
  );
  const isUnheard = (member: string): boolean => !accepted.includes(member);
  return {
    accepted,
    lapsed: distinct(request.acceptances.map(({ by }) => by)).filter(isUnheard),
    awaited: distinct([...unaccepted.map(({ player }) => player), ...formerDefenders]).filter(isUnheard),
    agreed,
    borrowed,
  };
}

/** A party that has a player. `author` is the version that wrote it as it now stands. */
interface Part {
  side: Side;
  holder: Holder | undefined;
  player: string;
  author: Version;
}

function partsOf(versions: Version[], { holders }: Fielding): Part[] {
  const [latest] = versions.slice(-1);
  if (!latest || holders.defender.length === 0) return [];
  return SIDES.flatMap((side) =>
    partiesOf(latest.battle)[side].flatMap((party, index) => {
      const holder = holders[side][index];
      // A mention never speaks for a nation that has an owner, and an attacker who is only mentioned risks nothing on file.
      const player = holder?.nation.owner ?? (side === "defender" ? party.player : undefined);
      const lacksIt = ({ battle }: Version): boolean => !partiesOf(battle)[side].some((one) => isSamePart(one, party));
      const author = versions[versions.findLastIndex(lacksIt) + 1] ?? latest;
      return player ? { side, holder, player, author } : [];
    }),
  );
}

/** A party that stands for all it has is the same whatever its count has become. */
function isSamePart(one: Party, other: Party): boolean {
  if (!one.all || !other.all) return sameJson(one, other);
  return one.army ? one.army.id === other.army?.id : one.name === other.name && !other.army;
}

function distinct(members: string[]): string[] {
  return [...new Set(members)];
}
