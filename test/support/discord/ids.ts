const DISCORD_EPOCH = 1_420_070_400_000n;
let latest = 0n;

/** An id as Discord makes them: it holds the time, which discord.js reads, and is greater than any before it. */
export function snowflake(): string {
  const now = (BigInt(Date.now()) - DISCORD_EPOCH) << 22n;
  latest = now > latest ? now : latest + 1n;
  return String(latest);
}

let servers = 0n;

/** Discord picks a server's shard by the millisecond in its id, so these are made a millisecond apart. */
export function serverSnowflake(): string {
  return String((300_000_000_000n + servers++) << 22n);
}

/** The bot's user and its application share this id. */
export const BOT_ID = "1000000000000000001";

export function userJson(id: string, name: string) {
  return { id, username: name.toLowerCase(), global_name: name, discriminator: "0", avatar: null };
}

export const BOT_USER = { ...userJson(BOT_ID, "Umpire"), bot: true };
