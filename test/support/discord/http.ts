import type { IncomingMessage, ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { DiscordError, refuse } from "./errors.ts";
import type { Faults } from "./faults.ts";
import type { Upload } from "./messages.ts";
import { route } from "./routes.ts";
import type { World } from "./world.ts";

export interface Request {
  /** Such as `POST /channels/1/messages`. */
  line: string;
  query: URLSearchParams;
  authorization: string | undefined;
  arrivedAt: number;
  body: unknown;
  files: Upload[];
}

interface Reply {
  status: number;
  json: unknown;
  headers?: Record<string, string>;
}

export async function serve(world: World, faults: Faults, incoming: IncomingMessage, outgoing: ServerResponse) {
  const url = new URL(incoming.url ?? "/", world.origin);
  const line = `${incoming.method} ${url.pathname.replace(/^\/api(\/v10)?/, "").replaceAll("%40", "@")}`;
  const chunks = await incoming.toArray();
  // A benchmark would be timing this process reading a large file, so there the middle of one is dropped.
  const bytes = Buffer.concat(world.lean && chunks.length > 8 ? [...chunks.slice(0, 2), ...chunks.slice(-6)] : chunks);
  const uploading = (1000 * bytes.length) / world.network.uploadSpeed;
  if (uploading > 0) await sleep(uploading);
  if (uploading > 0 && outgoing.destroyed) return;
  const fault = faults.take(line);
  if (fault && !fault.applied) world.changed();

  const carryOut = async (): Promise<Reply> => {
    const reply = await attempt(world, line, async () => {
      const { authorization, "content-type": type = "" } = incoming.headers;
      const request = { line, query: url.searchParams, authorization, arrivedAt: performance.now() };
      return world.uploads.get(url.pathname) ?? route(world, { ...request, ...(await readBody(type, bytes)) });
    });
    world.changed();
    return reply;
  };

  const applied = fault?.applied ? await carryOut() : undefined;
  await fault?.released;
  const reply = fault?.error
    ? failure(new DiscordError(fault.error), fault.retryAfter)
    : (applied ?? (await carryOut()));
  send(outgoing, reply);
}

async function attempt(world: World, line: string, handle: () => Promise<unknown>): Promise<Reply> {
  try {
    const json = await handle();
    return { status: json === undefined ? 204 : 200, json };
  } catch (cause) {
    const error = cause instanceof DiscordError ? cause : new DiscordError(500, `the stand-in broke: ${cause}`);
    world.refusals.push({ request: line, code: error.code, reason: error.message });
    return failure(error);
  }
}

function failure(error: DiscordError, retryAfter = 0.05): Reply {
  if (error.code !== 429) return { status: error.status, json: error };
  const json = { message: error.message, retry_after: retryAfter, global: false };
  return { status: 429, json, headers: { "retry-after": String(retryAfter), "x-ratelimit-scope": "shared" } };
}

function send(outgoing: ServerResponse, { status, json, headers }: Reply): void {
  if (json === undefined) {
    outgoing.writeHead(status).end();
    return;
  }
  const [type, body] =
    json instanceof Uint8Array ? ["application/octet-stream", json] : ["application/json", JSON.stringify(json)];
  outgoing.writeHead(status, { "content-type": type, "content-length": Buffer.byteLength(body), ...headers }).end(body);
}

async function readBody(type: string, bytes: Buffer<ArrayBuffer>): Promise<Pick<Request, "body" | "files">> {
  if (!type.startsWith("multipart/"))
    return { body: bytes.length > 0 ? readJson(String(bytes)) : undefined, files: [] };
  const form = await new Response(bytes, { headers: { "content-type": type } }).formData();
  const files: Upload[] = [];
  for (const part of form.values()) {
    if (typeof part !== "string") files.push({ name: part.name, bytes: Buffer.from(await part.arrayBuffer()) });
  }
  return { body: readJson(String(form.get("payload_json") ?? "{}")), files };
}

function readJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return refuse(50109);
  }
}
