import { randomUUID } from "node:crypto";
import type { WebSocket } from "ws";
import { BOT_ID, BOT_USER } from "./ids.ts";
import { serverJson, shardOf } from "./servers.ts";
import { ignorable, type World } from "./world.ts";

const OP = { dispatch: 0, heartbeat: 1, identify: 2, resume: 6, invalidSession: 9, hello: 10, heartbeatAck: 11 };
const PRIVILEGED_INTENTS = (1 << 1) | (1 << 8) | (1 << 15);
const GOODBYES = [1000, 1001];

interface Session {
  shard: [id: number, count: number];
  socket: WebSocket | undefined;
  sequence: number;
  /** Every event so far, to replay on a resume. */
  sent: string[];
}

export interface Gateway {
  /** Shards connected now, over all bot processes. */
  readonly connections: number;
  readonly identifies: number;
  readonly resumes: number;
  /** Cuts every connection, and resolves once as many are back. Events sent meanwhile are replayed if `resumable`. */
  drop(options?: { resumable?: boolean }): Promise<unknown>;
  accept(socket: WebSocket): void;
  dispatch: World["dispatch"];
}

/** As on Discord, every session on a server's shard gets its events, so two overlapping processes both do. */
export function createGateway(world: World): Gateway {
  const sessions = new Map<string, Session>();
  const connected = () => [...sessions.values()].filter((session) => session.socket).length;
  const serves = ({ shard: [id, count] }: Session, serverId: string) => shardOf(serverId, count) === id;
  let identifies = 0;
  let resumes = 0;

  function emit(session: Session, event: string, data: object): void {
    const text = JSON.stringify({ op: OP.dispatch, t: event, s: ++session.sequence, d: data });
    if (!world.lean) session.sent.push(text);
    session.socket?.send(text);
  }

  function turnAway(socket: WebSocket, code: number, reason: string): void {
    world.refusals.push({ request: "IDENTIFY", code, reason });
    socket.close(code, reason);
  }

  function identify(socket: WebSocket, intents: number, shard: Session["shard"] = [0, 1]): void {
    if (intents & PRIVILEGED_INTENTS) turnAway(socket, 4014, "Disallowed intent(s).");
    else if (shard[0] >= 0 && shard[0] < shard[1]) open(socket, shard);
    else turnAway(socket, 4010, "Invalid shard.");
  }

  function open(socket: WebSocket, shard: Session["shard"]): void {
    const id = randomUUID();
    const session: Session = { shard, socket, sequence: 0, sent: [] };
    const servers = world.servers.filter((server) => serves(session, server.id));
    sessions.set(id, session);
    identifies++;
    emit(session, "READY", {
      v: 10,
      user: BOT_USER,
      application: { id: BOT_ID, flags: 0 },
      guilds: servers.map((server) => ({ id: server.id, unavailable: true })),
      session_id: id,
      resume_gateway_url: world.origin.replace("http", "ws"),
      shard,
    });
    for (const server of servers) emit(session, "GUILD_CREATE", serverJson(server));
  }

  function resume(socket: WebSocket, id: string, lastSeen: number): void {
    const session = sessions.get(id);
    if (!session) {
      socket.send(JSON.stringify({ op: OP.invalidSession, d: false }));
      return;
    }
    session.socket = socket;
    resumes++;
    for (const text of session.sent.slice(lastSeen)) socket.send(text);
    emit(session, "RESUMED", {});
  }

  function receive(socket: WebSocket, text: string): void {
    const { op, d: data } = JSON.parse(text);
    if (op === OP.heartbeat) socket.send(JSON.stringify({ op: OP.heartbeatAck }));
    if (op !== OP.identify && op !== OP.resume) return;
    if (data.token !== world.token) turnAway(socket, 4004, "Authentication failed.");
    else if (op === OP.identify) identify(socket, data.intents, data.shard);
    else resume(socket, data.session_id, data.seq);
    world.changed();
  }

  function hangUp(socket: WebSocket, code: number): void {
    for (const [id, session] of sessions) {
      if (session.socket !== socket) continue;
      session.socket = undefined;
      if (GOODBYES.includes(code)) sessions.delete(id);
    }
    world.changed();
  }

  return {
    get connections() {
      return connected();
    },
    get identifies() {
      return identifies;
    },
    get resumes() {
      return resumes;
    },
    drop({ resumable = true } = {}) {
      const before = connected();
      for (const session of sessions.values()) {
        session.socket?.terminate();
        session.socket = undefined;
      }
      if (!resumable) sessions.clear();
      return ignorable(world.until(() => connected() >= before, "the bot to reconnect"));
    },
    accept(socket) {
      socket.on("message", (data) => receive(socket, String(data)));
      socket.on("close", (code) => hangUp(socket, code));
      socket.on("error", () => socket.terminate());
      socket.send(JSON.stringify({ op: OP.hello, d: { heartbeat_interval: 41_250 } }));
    },
    dispatch(serverId, event, data) {
      for (const session of sessions.values()) if (serves(session, serverId)) emit(session, event, data);
    },
  };
}
