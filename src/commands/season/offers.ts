// Claims, war, peace and alliances, as players ask for them.

import { z } from "zod";
import { signatureOf } from "../../battles/actor.ts";
import { fateOf, stillPending } from "../../battles/pending.ts";
import type { Chain } from "../../campaign/chain.ts";
import type { Game } from "../../campaign/game.ts";
import { directoryOf, findServing } from "../../campaign/naming.ts";
import { nationsOf, servingNations } from "../../campaign/nations.ts";
import { enactSigned, makeOffer, membersOf, nationsIn, sign } from "../../campaign/offers.ts";
import { openTurn, playsInTurns } from "../../campaign/time/turns.ts";
import { relationsOf } from "../../campaign/war/relations.ts";
import { campOf, fighting, spellIn } from "../../campaign/war/wars.ts";
import type { Line } from "../../cards/message.ts";
import { mention } from "../../cards/message.ts";
import { offerLine, offerMessage } from "../../cards/offer.ts";
import { askFirst, Refusal } from "../../engine/refusal.ts";
import type { BySide } from "../../engine/sides.ts";
import { bothSides, bySide } from "../../engine/sides.ts";
import { listed, quoted, shortened } from "../../engine/words.ts";
import { proofCode } from "../../log/code.ts";
import type { LoggedAs } from "../../log/entry.ts";
import type { Belligerent, Foe, War } from "../../log/ledger.ts";
import type { OfferTerms } from "../../log/seasons.ts";
import { NO_NATION } from "../../log/seasons.ts";
import { flag, text } from "../../reading/fields.ts";
import { matching } from "../../reading/names.ts";
import { turnGame } from "../../turns/settings.ts";
import { newName } from "../campaign/fields.ts";
import { offerNations } from "../campaign/suggest.ts";
import { actingFor, ownNation } from "../campaign/trade.ts";
import type { Call, Command, Press, Reply } from "../framework/command.ts";
import { defineCommand, numberIn } from "../framework/command.ts";
import { record } from "../framework/record.ts";
import { currentSettings } from "../framework/server-setup.ts";

/** The card of an offer as it stands. */
export function offerReply({ game }: Call, entry: LoggedAs<"offer">, fate: string | undefined): Reply {
  const awaited = game.offers.get(entry.seq)?.awaited ?? [];
  return { ...offerMessage(entry, fate ?? awaited), data: { code: proofCode(entry.hash), awaited } };
}

/** A claim, and anything on a server with no turns, takes effect as soon as it is signed. */
function enactIfDue(chain: Chain, call: Call): void {
  const inTurns = playsInTurns(chain.game);
  enactSigned(chain, signatureOf(call), ({ entry }) => !inTurns || entry.body.terms.type === "claim");
}

/** Whoever has read the plan must not be able to choose what is agreed when that turn ends. */
function refuseAfterClose(game: Game, { type }: OfferTerms): void {
  if (game.closed && type !== "claim") openTurn(game);
}

export async function propose(
  call: Call,
  decide: (game: Game) => { terms: OfferTerms; needs: number[] },
): Promise<Reply> {
  const entry = await record(call, (chain) => {
    const { terms, needs } = decide(chain.game);
    refuseAfterClose(chain.game, terms);
    const offer = makeOffer(chain, signatureOf(call), terms, needs);
    enactIfDue(chain, call);
    return offer;
  });
  const { terms, needs } = entry.body;
  const ownerOf = (id: number): string | undefined => call.game.nations.get(id)?.owner ?? undefined;
  const members = new Set([...needs, ...nationsIn(terms)].flatMap((id) => ownerOf(id) ?? []));
  members.delete(call.member);
  const roles = needs.some((id) => !ownerOf(id)) ? call.setup.roles : [];
  return {
    ...offerReply(call, entry, await fateOf(call, entry)),
    ping: { members: [...members], roles },
    announces: true,
  };
}

/** `sign:<offer>` */
export const signPress: Press = {
  verb: "sign",
  async run([seq], call) {
    const entry = await record(call, async (log) => {
      const offer = await stillPending(log, numberIn(seq), "offer");
      refuseAfterClose(log.game, offer.body.terms);
      sign(log, signatureOf(call), call, offer.seq);
      enactIfDue(log, call);
      return offer;
    });
    const { terms, by } = entry.body;
    const news: Line =
      terms.type === "claim"
        ? [
            `${terms.name} is yours. `,
            { command: playsInTurns(call.game) ? "turn show" : "help" },
            " has all that you need.",
          ]
        : `${mention(call.member)} accepts. ${offerLine(entry.body)}`;
    return {
      ...offerReply(call, entry, await fateOf(call, entry)),
      replaces: true,
      announces: true,
      followUps: [{ text: news, ping: { members: [by] } }],
    };
  },
};

export const nationClaim: Command = defineCommand({
  name: "nation claim",
  description: "Ask to play a nation that has no owner",
  who: "anyone",
  input: z.object({ name: newName("The nation") }),
  suggest: {
    name: (typed, { game }) => {
      const free = servingNations(game).flatMap(({ name, owner }) => (owner ? [] : name));
      return matching(typed, free).map((value) => ({ value }));
    },
  },
  run: ({ name }, call) =>
    propose(call, (game) => {
      const directory = directoryOf(game);
      const needs = [NO_NATION];
      if (directory.called(name) || !game.season.founding) {
        const nation = findServing(game, name);
        return { terms: { type: "claim", name: nation.name, nation: nation.id }, needs };
      }
      const alike = directory.like({ name }).map((nation) => quoted(nation.name));
      const warnings =
        alike.length > 0 ? [`There is no ${quoted(name)}, but there is ${listed(alike.slice(0, 3))}.`] : [];
      askFirst(call, warnings, "Found a new nation");
      const traits = turnGame(game.settings, call.setup.games)?.turn?.startingTraits?.(name, currentSettings(call));
      return { terms: { type: "claim", name, traits }, needs };
    }),
});

/**
 * Whether a member's change to a war of these nations goes as an offer. A moderator's takes effect at once, unless it
 * is to their own nation in the middle of a turn.
 */
export function asAPlayer({ game, member, moderator }: Call, nations: readonly Foe[]): boolean {
  return !moderator || (playsInTurns(game) && nationsOf(game, nations).some(({ owner }) => owner === member));
}

/** Allies who are named, and the side that is being joined, must agree. */
export function declaration(
  game: Game,
  { member }: Call,
  name: string | undefined,
  foes: BySide<Foe[]>,
  joining: War | undefined,
): { terms: OfferTerms; needs: number[] } {
  const stranger = bothSides(foes).find(({ nation }) => !nation);
  if (stranger) throw new Refusal(`${quoted(stranger.name)} is not registered, so only a moderator can put it at war.`);
  if (!nationsOf(game, foes.attacker).some(({ owner }) => owner === member))
    throw new Refusal("You can declare war only for a nation that you own. /nation claim asks for one.", "attacker");
  const ids = bySide((side) => foes[side].flatMap(({ nation }) => nation ?? []));
  const camp = joining && campOf(fighting(joining), foes);
  const allies = joining
    ? fighting(joining).flatMap(({ side, nation }) => (side === camp ? (nation ?? NO_NATION) : []))
    : [];
  const newEnemy = joining && foes.defender.find((foe) => !spellIn(joining, foe));
  // It would be put on a side, and so among allies, that it did not choose.
  if (newEnemy) throw new Refusal(`${newEnemy.name} is not in war ${joining.id}. Leave out war, to declare a new one.`);
  if (!joining) refuseForcedAllies(game, foes.defender);
  return {
    terms: { type: "war", attackers: ids.attacker, defenders: ids.defender, name, joins: joining?.id },
    needs: [...ids.attacker, ...allies],
  };
}

/** Nations on one side of a war share their land and cannot attack it, which is not for their enemy to decide. */
function refuseForcedAllies(game: Game, defenders: Foe[]): void {
  const { friendly } = relationsOf(game);
  const nations = nationsOf(game, defenders);
  for (const one of nations) {
    const other = nations.find(({ id }) => !friendly(one.id, id));
    if (other)
      throw new Refusal(`${one.name} and ${other.name} are not allies. Declare war on each by itself.`, "defender");
  }
}

/** Peace for all needs everyone. A separate peace needs the nation that leaves, and its enemies. */
export function peaceOffer(
  game: Game,
  { member }: Call,
  war: War,
  leaver: Belligerent | undefined,
): { terms: OfferTerms; needs: number[] } {
  const parties = fighting(war).filter((one) => !leaver || one === leaver || one.side !== leaver.side);
  if (!nationsOf(game, parties).some(({ owner }) => owner === member))
    throw new Refusal(`You can offer peace only in a war of your own. See /war show war:${war.id}.`);
  const idOf = ({ nation }: Belligerent): number => nation ?? NO_NATION;
  const leaving = [...new Set((leaver ? [leaver] : parties).map(idOf))];
  return { terms: { type: "peace", war: war.id, name: war.name, leaving }, needs: parties.map(idOf) };
}

export const warAlly: Command = defineCommand({
  name: "war ally",
  description: "Offer another nation an alliance, or leave yours",
  who: "anyone",
  input: z.object({
    with: text("The nation", "Eskar").optional(),
    name: text("What a new alliance is called", "Entente", 60).optional(),
    leave: flag("Leave your alliance instead").optional(),
    nation: ownNation,
  }),
  suggest: { with: offerNations, nation: offerNations },
  run: (input, call) =>
    propose(call, (game) => {
      const own = actingFor(game, call, input.nation);
      if (input.leave) {
        if (!own.alliance) throw new Refusal(`${own.name} is in no alliance.`);
        return { terms: { type: "leave", name: own.alliance, nation: own.id }, needs: [own.id] };
      }
      if (!input.with) throw new Refusal("Name the nation that you offer it to.", "with");
      const other = findServing(game, input.with);
      if (other.id === own.id) throw new Refusal("That is your own nation.", "with");
      const name = own.alliance ?? other.alliance ?? input.name ?? shortened(`${own.name}–${other.name} Pact`, 60);
      const isNew = !own.alliance && !other.alliance;
      if (isNew && membersOf(game, name).length > 0)
        throw new Refusal("There is an alliance of that name already.", "name");
      const members = [...new Set([own, other, ...membersOf(game, name)].map(({ id }) => id))];
      return { terms: { type: "alliance", name, members }, needs: members };
    }),
});
