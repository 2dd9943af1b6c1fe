import { onThread } from "../../battles/long/thread.ts";
import type { Game } from "../../campaign/game.ts";
import type { Attachment, Message } from "../../cards/message.ts";
import { readOwnEntry } from "../../log/written-dice.ts";
import { type Subject, sceneOf } from "../../maps/scenes.ts";
import { findEntry } from "../../store/entries.ts";
import type { Records } from "../../store/schema.ts";

const SECONDS = 20;
const timeLimit = {
  seconds: SECONDS,
  refusal: `The map could not be drawn within ${SECONDS} seconds. Try a part of it, with /map show around.`,
};

/** `unstored` has the shapes of a map that is only being previewed. */
export async function pictureOf(
  records: Records,
  game: Game,
  subject: Subject,
  unstored?: { shapes: string | undefined },
): Promise<Attachment[]> {
  const job = async () => {
    const shapes = unstored ? unstored.shapes : await shapesOf(records, game);
    return { task: "map", given: { scene: sceneOf(game, subject), shapes } } as const;
  };
  const pictures = await onThread(records.server, job, { timeLimit });
  return pictures.map(({ png, alt }, index) => ({
    name: index === 0 ? "map.png" : `map-${index + 1}.png`,
    data: png,
    alt,
  }));
}

async function shapesOf(records: Records, { map }: Game): Promise<string | undefined> {
  const entry = map.seq === undefined ? undefined : await findEntry(records, "seq", map.seq);
  const body = entry && readOwnEntry(entry).body;
  return body && "ledger" in body ? body.ledger?.map?.shapes : undefined;
}

/** Adds a picture of the map, if the server has one. */
export async function withMap<Shown extends Message>(
  message: Shown,
  { records, game }: { records: Records; game: Game },
  subject: () => Subject,
): Promise<Shown> {
  return game.places.size === 0 ? message : withPictures(message, () => pictureOf(records, game, subject()));
}

/** A picture that fails is left out, and never holds up the message. */
export async function withPictures<Shown extends Message>(
  message: Shown,
  draw: () => Promise<Attachment[]>,
): Promise<Shown> {
  const { card, files = [] } = message;
  try {
    const maps = await draw();
    // Several stay out of the card, so that Discord shows them together and in order.
    const image = card?.image ?? (maps.length === 1 ? maps[0]?.name : undefined);
    return { ...message, files: [...files, ...maps], ...(card && image && { card: { ...card, image } }) };
  } catch {
    // `/map show` lets the cause through, for whoever wants to know it.
    return {
      ...message,
      ...(card && { card: { ...card, footer: [...(card.footer ?? []), "The map could not be drawn"] } }),
    };
  }
}
