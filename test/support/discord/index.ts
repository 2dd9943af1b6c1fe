import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { WebSocketServer } from "ws";
import { z } from "zod";
import { createFaults, type Faults } from "./faults.ts";
import { createGateway, type Gateway } from "./gateway.ts";
import { serve } from "./http.ts";
import { BOT_ID } from "./ids.ts";
import { loadSpecification } from "./openapi.ts";
import { createServer, type Server } from "./servers.ts";
import { createWatch, type Refused, type World } from "./world.ts";

export type { Modal, Seen, Sent } from "./interactions.ts";
export type { Member } from "./members.ts";
export type { Message } from "./messages.ts";
export type { Channel, Role, Server } from "./servers.ts";

interface Options {
  servers?: number;
  /** The count that `shards: "auto"` is told to use. */
  shards?: number;
  /** For benchmarks: messages are neither checked nor kept. */
  lean?: boolean;
  /** Milliseconds allowed for a first response. */
  deadline?: number;
}

export interface Discord
  extends Pick<World, "token" | "application" | "network" | "servers" | "refusals" | "until">,
    Omit<Faults, "take"> {
  /** For discord.js's `rest.api`. */
  apiUrl: string;
  applicationId: string;
  gateway: Omit<Gateway, "accept" | "dispatch">;
  addServer(): Server;
  /** Has `close` run this first, the latest given going first. */
  onClose(tidy: () => unknown): void;
  close(): Promise<void>;
}

/** Discord's REST API and gateway on 127.0.0.1, with members who use the bot as people would. */
export async function startDiscord(options: Options = {}): Promise<Discord> {
  const { servers = 1, shards = 1, lean = false, deadline = 3000 } = options;
  if (!lean) loadSpecification();
  const http = createHttpServer({ keepAliveTimeout: 0 });
  await once(http.listen(0, "127.0.0.1"), "listening");
  const { port } = z.object({ port: z.int() }).parse(http.address());

  const refusals: Refused[] = [];
  const world: World = {
    origin: `http://127.0.0.1:${port}`,
    token: `${btoa(BOT_ID).replaceAll("=", "")}.stand-in.${randomUUID()}`,
    shards,
    lean,
    deadline,
    refusals,
    application: {},
    network: { uploadSpeed: Number.POSITIVE_INFINITY, blocksGateway: false },
    servers: [],
    interactions: new Map(),
    messages: new Map(),
    uploads: new Map(),
    dispatch: (...event) => gateway.dispatch(...event),
    ...createWatch(refusals),
  };
  const gateway = createGateway(world);
  const faults = createFaults(world.until);
  const sockets = new WebSocketServer({ noServer: true });
  http.on("upgrade", (request, socket, head) => {
    if (world.network.blocksGateway) socket.destroy();
    else sockets.handleUpgrade(request, socket, head, gateway.accept);
  });
  // A bot that is killed leaves its requests half sent.
  http.on("request", (incoming, outgoing) => serve(world, faults, incoming, outgoing).catch(() => outgoing.destroy()));
  for (let count = 0; count < servers; count++) createServer(world);

  const tidying: (() => unknown)[] = [];
  return {
    apiUrl: `${world.origin}/api`,
    applicationId: BOT_ID,
    token: world.token,
    application: world.application,
    network: world.network,
    servers: world.servers,
    refusals,
    gateway,
    until: world.until,
    fail: faults.fail,
    hold: faults.hold,
    addServer: () => createServer(world),
    onClose: (tidy) => tidying.unshift(tidy),
    async close() {
      for (const tidy of tidying.splice(0)) await tidy();
      for (const socket of sockets.clients) socket.terminate();
      const closed = new Promise((resolve) => http.close(resolve));
      http.closeAllConnections();
      await closed;
    },
  };
}
