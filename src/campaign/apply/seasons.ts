import type { Logged } from "../../log/entry.ts";
import type { Particulars } from "../../log/ledger.ts";
import type { Season } from "../game.ts";
import { type Game, newGame } from "../game.ts";
import { nextId } from "../nations.ts";

/** What an entry does to the offers, the deadline and the season. It comes before the entry's ledger is applied. */
export function applyToSeason(game: Game, entry: Logged): void {
  if ("ledger" in entry.body && entry.body.ledger?.nations) lapseOffers(game, entry.seq, entry.body.ledger.nations);
  switch (entry.kind) {
    case "offer":
      game.offers = new Map(game.offers).set(entry.seq, { entry, awaited: entry.body.needs });
      break;
    case "sign": {
      const { of, nations } = entry.body;
      const offer = game.offers.get(of);
      if (offer)
        game.offers = new Map(game.offers).set(of, {
          ...offer,
          awaited: offer.awaited.filter((id) => !nations.includes(id)),
        });
      break;
    }
    case "enact":
    case "decline":
    case "withdraw":
      if (game.offers.has(entry.body.of))
        game.offers = new Map([...game.offers].filter(([seq]) => seq !== entry.body.of));
      break;
    case "deadline":
      game.deadline = entry.body.deadline
        ? { seq: entry.seq, setAt: Date.parse(entry.body.at), rule: entry.body.deadline }
        : undefined;
      game.zone = entry.body.zone;
      break;
    case "season":
      game.season = { ...game.season, started: true, founding: entry.body.founding };
      break;
    case "season-end":
      Object.assign(game, nextSeason(game, entry.seq));
      break;
  }
}

/** A nation's new owner is not held to an offer that was made or accepted for it, unless all had accepted by then. */
function lapseOffers(game: Game, answer: number, nations: readonly Particulars[]): void {
  const handedOver = nations.filter(({ id, owner }) => game.nations.get(id)?.owner !== owner);
  for (const [seq, { entry, awaited }] of game.offers) {
    const { terms, names } = entry.body;
    const isStale = handedOver.some(({ id }) => id in names && !awaited.includes(id));
    if (!isStale || terms.type === "claim" || awaited.length === 0) continue;
    game.offers = new Map([...game.offers].filter(([other]) => other !== seq));
    game.asked.set(seq, { battle: 0, responses: [], answer });
  }
}

/** An empty ledger. Ids go on from where they were, so that nothing of an old season can be taken for a new one's. */
function nextSeason(game: Game, seq: number): Game {
  const { server, settings, rulebooks, zone, asked, sealed, toOpen, dropped, renames } = game;
  const empty = newGame(server);
  const lastId = (kind: keyof Season["lastIds"]): number => nextId(game, kind) - 1;
  return {
    ...empty,
    ...{ settings, rulebooks, zone, asked, sealed, toOpen, dropped, renames },
    battles: game.battles.map((battle) => ({ ...battle, engagements: [], aftermath: undefined })),
    map: { ...empty.map, lastPlace: game.map.lastPlace },
    season: {
      ...empty.season,
      ends: [...game.season.ends, seq],
      lastIds: { nations: lastId("nations"), armies: lastId("armies"), wars: lastId("wars") },
    },
  };
}
