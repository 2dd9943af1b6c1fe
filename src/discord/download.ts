import type { APIAttachment } from "discord.js";
import type { Upload } from "../commands/framework/fields.ts";
import { Refusal } from "../engine/refusal.ts";
import { MAX_FILE_BYTES, overLimit } from "../reading/decode.ts";

const DISCORD_ORIGINS = ["https://cdn.discordapp.com", "https://media.discordapp.net"];
const TIME_LIMIT = 10_000;

export function isTrusted(url: string, apiUrl: string | undefined): boolean {
  const origins = apiUrl ? [...DISCORD_ORIGINS, new URL(apiUrl).origin] : DISCORD_ORIGINS;
  return URL.canParse(url) && origins.includes(new URL(url).origin);
}

export function uploadOf(
  { filename, url, size }: Pick<APIAttachment, "filename" | "url" | "size">,
  apiUrl: string | undefined,
  timeLimit = TIME_LIMIT,
): Upload {
  return {
    name: filename,
    async read(maxBytes = MAX_FILE_BYTES) {
      if (!isTrusted(url, apiUrl)) throw new Refusal("Umpire only fetches files that were uploaded to Discord.");
      if (size > maxBytes) throw overLimit("That file", maxBytes);
      try {
        return await download(url, maxBytes, timeLimit);
      } catch (error) {
        throw error instanceof Refusal
          ? error
          : new Refusal("The file could not be fetched from Discord in time. Attach it again.");
      }
    },
  };
}

async function download(url: string, maxBytes: number, timeLimit: number): Promise<Uint8Array> {
  const response = await fetch(url, { redirect: "error", signal: AbortSignal.timeout(timeLimit) });
  if (!response.ok || !response.body)
    throw new Refusal(`Discord would not hand the file over (${response.status}). Attach it again.`);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body) {
    size += chunk.length;
    if (size > maxBytes) throw overLimit("That file", maxBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
