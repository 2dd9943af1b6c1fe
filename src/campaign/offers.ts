// What players offer each other: a claim to a nation, war, peace and alliances. Each is pending until all whom it
// binds have signed. Where there are turns it then waits for the turn to end, so that it cannot dodge a sealed order.

import { isDeepStrictEqual } from "node:util";
import { mention } from "../cards/message.ts";
import { Refusal } from "../engine/refusal.ts";
import { listed, quoted } from "../engine/words.ts";
import type { LoggedAs } from "../log/entry.ts";
import type { Signature } from "../log/events.ts";
import type { LedgerChange } from "../log/ledger.ts";
import { NO_NATION, type OfferTerms } from "../log/seasons.ts";
import { attempt } from "../reading/attempt.ts";
import { nameKey } from "../reading/names.ts";
import type { Chain } from "./chain.ts";
import { append } from "./chain.ts";
import type { Game, Nation, Offer } from "./game.ts";
import { directoryOf } from "./naming.ts";
import { nationsNumbered, servingNations } from "./nations.ts";
import { edited, enrol } from "./register.ts";
import { declareWar, findOpenWar } from "./war/diplomacy.ts";
import { relationsOf } from "./war/relations.ts";
import { fighting, foeOf, madePeace } from "./war/wars.ts";

const MAX_OPEN = 10;

type Terms<Type extends OfferTerms["type"]> = Extract<OfferTerms, { type: Type }>;

export interface Signer {
  member: string;
  moderator: boolean;
}

/** `needs` are the nations that must sign. The author's own count as signed. */
export function makeOffer(chain: Chain, signature: Signature, terms: OfferTerms, needs: number[]): LoggedAs<"offer"> {
  const { game } = chain;
  const own = [...game.offers.values()].filter(({ entry }) => entry.body.by === signature.by);
  if (own.some(({ entry }) => isDeepStrictEqual(entry.body.terms, JSON.parse(JSON.stringify(terms)))))
    throw new Refusal("You have asked for that already. /log pending shows it.");
  if (own.length >= MAX_OPEN)
    throw new Refusal(`The limit is ${MAX_OPEN} open offers from one member. /log pending shows yours, to withdraw.`);
  // Tried now, so that what could never take effect is refused with its cause.
  effectOf(game, terms, signature);

  const names = Object.fromEntries(
    nationsNumbered(game, [...needs, ...nationsIn(terms)]).map(({ id, name }) => [id, name]),
  );
  const others = [...new Set(needs)].filter((id) => game.nations.get(id)?.owner !== signature.by);
  return append(chain, { kind: "offer", body: { ...signature, terms, names, needs: others } });
}

export function nationsIn(terms: OfferTerms): number[] {
  if (terms.type === "war") return [...terms.attackers, ...terms.defenders];
  if (terms.type === "peace") return terms.leaving;
  if (terms.type === "alliance") return terms.members;
  return terms.nation ? [terms.nation] : [];
}

/** Those of the awaited nations that this member speaks for: their own and, for a moderator, any with no owner. */
export function signsFor(game: Game, { awaited }: Offer, { member, moderator }: Signer): number[] {
  return awaited.filter((id) => {
    const owner = game.nations.get(id)?.owner;
    return owner ? owner === member : moderator;
  });
}

/** An offer that all have signed binds them, so that nobody can take back a peace once the other side relies on it. */
export function unsignedOffer(game: Game, seq: number): Offer {
  const offer = game.offers.get(seq);
  if (offer && offer.awaited.length > 0) return offer;
  throw new Refusal(offer ? "That is agreed, and takes effect when the turn ends." : "That is already settled.");
}

export function sign(chain: Chain, signature: Signature, signer: Signer, seq: number): void {
  const { game } = chain;
  const offer = unsignedOffer(game, seq);
  const nations = signsFor(game, offer, signer);
  if (nations.length === 0) {
    const owners = offer.awaited.map((id) => game.nations.get(id)?.owner);
    const who = new Set(owners.map((owner) => (owner ? mention(owner) : "a moderator")));
    throw new Refusal(`That waits for ${listed([...who])}.`);
  }
  effectOf(game, offer.entry.body.terms, offer.entry.body);
  append(chain, { kind: "sign", body: { ...signature, of: seq, nations } });
}

/** Carries out the offers that all have signed, oldest first. One that no longer fits the game lapses. */
export function enactSigned(chain: Chain, signature: Signature, isDue: (offer: Offer) => boolean = () => true): void {
  for (const offer of [...chain.game.offers.values()].filter((one) => one.awaited.length === 0 && isDue(one))) {
    const { seq, body } = offer.entry;
    const effect = attempt(() => effectOf(chain.game, body.terms, { by: body.by, at: signature.at }));
    const ledger = effect instanceof Refusal ? undefined : effect;
    const interaction = `${signature.interaction}.offer${seq}`;
    append(chain, {
      kind: "enact",
      body: { ...signature, interaction, of: seq, terms: body.terms, names: body.names, ledger },
    });
  }
}

/** What the offer would do to the game as it stands, or a refusal. */
function effectOf(game: Game, terms: OfferTerms, { by, at }: Pick<Signature, "by" | "at">): LedgerChange {
  switch (terms.type) {
    case "claim":
      return claimed(game, terms, by);
    case "war": {
      const foes = {
        attacker: serving(game, terms.attackers).map(foeOf),
        defender: serving(game, terms.defenders).map(foeOf),
      };
      const war = declareWar(
        game,
        foes,
        Date.parse(at),
        terms.joins ? findOpenWar(game, String(terms.joins)) : undefined,
      );
      return { wars: [{ ...war, name: terms.name ?? war.name }] };
    }
    case "peace": {
      const war = findOpenWar(game, String(terms.war));
      const leaving = fighting(war).filter(({ nation }) => terms.leaving.includes(nation ?? NO_NATION));
      if (leaving.length === 0) throw new Refusal(`They have left war ${war.id} already.`);
      return { wars: [leaving.reduce((rest, foe) => madePeace(rest, Date.parse(at), foe), war)] };
    }
    case "alliance":
      return allied(game, terms);
    case "leave": {
      const [nation] = membersOf(game, terms.name).filter(({ id }) => id === terms.nation);
      if (!nation) throw new Refusal(`That nation is no longer in ${terms.name}.`);
      return { nations: [edited(nation, { alliance: null, traits: {} })] };
    }
  }
}

function serving(game: Game, ids: number[]): Nation[] {
  const nations = nationsNumbered(game, ids);
  const retired = nations.find((nation) => nation.retired);
  if (retired) throw new Refusal(`${retired.name} is retired.`);
  return nations;
}

function claimed(game: Game, { name, nation: id, traits = {} }: Terms<"claim">, owner: string): LedgerChange {
  const [nation] = id ? serving(game, [id]) : [];
  if (nation?.owner) throw new Refusal(`${nation.name} is played by ${mention(nation.owner)}.`);
  if (nation) return { nations: [edited(nation, { owner, traits: {} })] };
  const { founding } = game.season;
  if (!founding) throw new Refusal(`${quoted(name)} is not registered.`);
  if (directoryOf(game).called(name)) throw new Refusal(`There is a nation called ${quoted(name)} already.`);
  return enrol(game, [{ name, ...founding, owner, traits }], "add");
}

export function membersOf(game: Game, alliance: string | undefined): Nation[] {
  return servingNations(game).filter((nation) => alliance && nameKey(nation.alliance ?? "") === nameKey(alliance));
}

function allied(game: Game, { name, members }: Terms<"alliance">): LedgerChange {
  const nations = serving(game, members);
  const present = membersOf(game, name);
  const unasked = present.find(({ id }) => !members.includes(id));
  if (unasked) throw new Refusal(`${unasked.name} is in ${name}, and is no party to this.`);
  const joining = nations.filter((nation) => !present.includes(nation));
  if (joining.length === 0) throw new Refusal(`They are all in ${name} already.`);

  const { atWar } = relationsOf(game);
  for (const nation of joining) {
    if (nation.alliance) throw new Refusal(`${nation.name} is in ${nation.alliance}, and must leave that first.`);
    const enemy = nations.find(({ id }) => atWar(nation.id, id));
    if (enemy) throw new Refusal(`${nation.name} is at war with ${enemy.name}. Make peace first, with /war peace.`);
  }
  return { nations: joining.map((nation) => edited(nation, { alliance: name, traits: {} })) };
}
