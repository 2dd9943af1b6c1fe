import { type Client, Events } from "discord.js";
import type { Logger } from "pino";

/** Discord asks for a reconnection every few hours, so one or two say nothing. */
const TRIES_BEFORE_WARNING = 3;

/** discord.js tries again for ever without a word, so this logs when an outage begins and ends. */
export function watchGateway(client: Client, log: Logger): void {
  const tries = new Map<number, number>();
  client.on(Events.ShardReconnecting, (shard) => {
    const count = (tries.get(shard) ?? 0) + 1;
    tries.set(shard, count);
    if (count !== TRIES_BEFORE_WARNING) return;
    log.warn(
      { shard },
      "Cannot reach Discord's gateway, so no command arrives. Umpire keeps trying. Check that the network and its firewall allow WebSockets",
    );
  });
  const connected = (shard: number): void => {
    if ((tries.get(shard) ?? 0) >= TRIES_BEFORE_WARNING) log.info({ shard }, "Reached Discord's gateway");
    tries.delete(shard);
  };
  client.on(Events.ShardReady, connected).on(Events.ShardResume, connected);
  client.on(Events.ShardError, (error, shard) => {
    const isRepeat = (tries.get(shard) ?? 0) >= TRIES_BEFORE_WARNING;
    log[isRepeat ? "debug" : "warn"]({ err: error, shard }, "The gateway reported an error");
  });
}
