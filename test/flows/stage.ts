import { afterEach, beforeAll, expect, test as plainTest } from "vitest";
import { type Bot, startBot } from "../support/bot.ts";
import { freshDatabase, keepDatabase } from "../support/database.ts";
import { type Discord, type Member, type Message, type Sent, startDiscord } from "../support/discord/index.ts";

export const KALRANIAN = "battle kalranian roll";
export const SIDES = { attacker: "Norvane 120k", defender: "Eskar 100k" };

/** 1965 rolls no dice, so this attacker always wins. */
export const ENGAGE = "battle 1965 engage";
export const ROUT = { attacker: "France 90,000", defender: "Canada 10,000" };

/** Sturdy enough that no dice can end it in three assaults, and with no ties, so that each one draws blood. */
export const FIGHT = "battle wardice fight";
export const hosts = (attacker = "", defender = "") => ({
  attacker: `Iron Host ${attacker} 2,500`,
  defender: `Night Court ${defender} 2,400`,
  "attacker-kind": "immortal",
  "defender-kind": "immortal",
  initiative: "attacker",
});

/** A message as it reads once Discord has drawn its markdown. */
export const words = (message: Message) => message.text.replaceAll(/\\(.)|\*\*/g, "$1");
export const codeOn = (message: Message) => /Proof ([\dA-F-]{19})/.exec(message.text)[1];
export const labelsOn = (message: Message) => message.buttons.map(({ label }) => label);
export const answersOn = (message: Message) => message.buttons.filter(({ id }) => id.startsWith("step:"));
export const textOf = (file: { bytes: Uint8Array }) => Buffer.from(file.bytes).toString();

function expectMessage(message: Message, ephemeral: boolean, phrases: (string | RegExp)[]) {
  for (const phrase of phrases) expect.soft(words(message)).toMatch(phrase);
  expect.soft(message.ephemeral, `whether this is private: ${message.text}`).toBe(ephemeral);
}
export const expectPublic = (message: Message, ...phrases) => expectMessage(message, false, phrases);
export const expectPrivate = (message: Message, ...phrases) => expectMessage(message, true, phrases);

export const answerTo = async (sent: Sent): Promise<Message> => (await sent).message;

function person(member: Member) {
  return {
    ...member,
    run: (...args: Parameters<Member["command"]>) => answerTo(member.command(...args)),
    click: (...args: Parameters<Member["press"]>) => answerTo(member.press(...args)),
    /** The whole card, with its seed and trail. */
    working: async (card: Message) => {
      const seen = await member.press(card, "Working");
      return seen.message.id === card.id ? seen.followUp() : seen.message;
    },
    send: (...args: Parameters<Member["submit"]>) => answerTo(member.submit(...args)),
    offers: async (...args: Parameters<Member["autocomplete"]>) => (await member.autocomplete(...args)).choices,
  };
}

/** By their settings. They run until the worker has no more files to test. */
const running = new Map<string, { discord: Discord; bot: Bot }>();

// biome-ignore lint/correctness/noEmptyPattern: Vitest reads which fixtures are wanted from the pattern
export const test = plainTest.extend("bots", { scope: "worker", auto: true }, ({}, { onCleanup }) =>
  onCleanup(async () => {
    for (const { discord } of running.values()) await discord.close();
    running.clear();
  }),
);

async function startStage(env: Record<string, string>) {
  const discord = await startDiscord({ servers: 0, deadline: 20_000 });
  const database = await freshDatabase();
  discord.onClose(keepDatabase(database));
  return { discord, bot: await startBot(discord, { env: { ...env, DATABASE_URL: database } }) };
}

/** One real bot for many test files. Each test takes a `scene`: a server of its own, with people in it. */
export function openStage(env: Record<string, string> = {}) {
  const key = JSON.stringify(env);
  let discord: Discord;
  let bot: Bot;

  beforeAll(async () => {
    ({ discord, bot } = running.get(key) ?? (await startStage(env)));
    running.set(key, { discord, bot });
  });
  afterEach(() => expect(discord.refusals.splice(0)).toEqual([]));

  return {
    get discord() {
      return discord;
    },
    get database() {
      return bot.database;
    },
    async restart() {
      await bot.kill();
      bot = await startBot(discord, { env: { ...env, DATABASE_URL: bot.database } });
      running.set(key, { discord, bot });
    },
    async scene() {
      const server = discord.addServer();
      await discord.until(() => server.commands.length > 0, "the new server's commands");
      const join = (options = {}) => person(server.member(options));
      const bystander = join();
      const pings = (channel = server.channel) => channel.messages.flatMap(({ pinged }) => pinged);
      return {
        server,
        join,
        mod: join({ manager: true }),
        otherMod: join({ manager: true }),
        ann: join(),
        bob: join(),
        bystander,
        pings,
        pinged: ({ id }) => discord.until(() => pings().includes(id), `a ping for ${id}`),
        /** Waits for a public message with these words. */
        posted: (phrase: string, channel = server.channel) =>
          discord.until(() => channel.messages.find((message) => words(message).includes(phrase)), phrase),
        /** The bot notes that a card arrived only after Discord has shown it. */
        async delivered() {
          const pending = async () => (await bystander.run("log pending")).text;
          await expect.poll(pending, { timeout: 20_000 }).not.toContain("may not have reached");
        },
      };
    },
  };
}
