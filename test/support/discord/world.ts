import type { Interaction } from "./interactions.ts";
import type { Message } from "./messages.ts";
import type { Server } from "./servers.ts";

/** How long anything is awaited before the test is told what never happened. */
export const PATIENCE = 30_000;

export interface Refused {
  /** Such as `POST /channels/1/messages`, or `IDENTIFY`. */
  request: string;
  code: number;
  reason: string;
}

/** What the parts of the stand-in share. */
export interface World {
  origin: string;
  token: string;
  shards: number;
  lean: boolean;
  deadline: number;
  /** Set in the developer portal. */
  application: { interactions_endpoint_url?: string; bot_require_code_grant?: boolean };
  /** The bot's connection: how many bytes it sends in a second, and whether it lets a WebSocket through. */
  network: { uploadSpeed: number; blocksGateway: boolean };
  servers: Server[];
  refusals: Refused[];
  /** By token. */
  interactions: Map<string, Interaction>;
  /** By id, ephemeral ones too. */
  messages: Map<string, Message>;
  /** Users' files, by the path they are served from. */
  uploads: Map<string, Uint8Array>;
  dispatch(serverId: string, event: string, data: object): void;
  changed(): void;
  until<T>(condition: () => T, what?: string): Promise<Truthy<T>>;
}

type Truthy<T> = Exclude<T, false | 0 | "" | null | undefined>;

function isTruthy<T>(value: T): value is Truthy<T> {
  return Boolean(value);
}

/** `until` looks again whenever `changed` is called, so no test sleeps. */
export function createWatch(refusals: Refused[]): Pick<World, "changed" | "until"> {
  const watchers = new Set<() => void>();
  return {
    changed() {
      for (const look of watchers) look();
    },
    until: (condition, what = String(condition)) =>
      new Promise((resolve, reject) => {
        const timer = setTimeout(() => fail(new Error(`Waited in vain for ${what}.${listed(refusals)}`)), PATIENCE);
        timer.unref();
        watchers.add(look);
        look();

        function look() {
          try {
            const value = condition();
            if (!isTruthy(value)) return;
            stop();
            resolve(value);
          } catch (error) {
            fail(error);
          }
        }
        function fail(error: unknown) {
          stop();
          reject(error);
        }
        function stop() {
          clearTimeout(timer);
          watchers.delete(look);
        }
      }),
  };
}

export function listed(refusals: Refused[]): string {
  return refusals.map(({ request, code, reason }) => `\nRefused ${request} with ${code}: ${reason}`).join("");
}

/** Lets a test leave a promise unawaited without its rejection failing the run. */
export function ignorable<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}
