import { PHONE } from "../../src/cards/layout/measure.ts";
import { games } from "../../src/rulesets/index.ts";
import { language } from "../../src/rulesets/rulebook/index.ts";
import { startBot } from "../../test/support/bot.ts";
import { chromiumPath } from "../../test/support/chromium.ts";
import { type Message, type Sent, startDiscord } from "../../test/support/discord/index.ts";
import { drawMessages } from "./draw.ts";
import type { PreviewMessage } from "./message.ts";

// Plays a short game through the real bot and the stand-in, and draws what it posts. An argument keeps only the
// pictures whose names contain it.
const [only = ""] = process.argv.slice(2);
if (!chromiumPath) {
  console.error("The preview needs Chromium. Install it, or set CHROMIUM_PATH.");
  process.exit(1);
}

const discord = await startDiscord();
const server = discord.addServer();
const moderators = server.addRole("Moderators");
const moderator = server.member({ name: "moderator", manager: true });
const player = server.member({ name: "player" });
const pictures: PreviewMessage[] = [];

function keep(name: string, message: Message): Message {
  const { content, embeds, components, ephemeral } = message;
  const files = message.files.map(({ name, bytes }) => ({ name, data: bytes }));
  pictures.push({ name, body: structuredClone({ content, embeds, components }), files, ephemeral });
  return message;
}

async function shot(name: string, sent: Sent): Promise<Message> {
  return keep(name, (await sent).message);
}

/** What a card's Working and Picture buttons give. They are slow, so only those that are asked for are pressed. */
async function behind(name: string, card: Message): Promise<void> {
  for (const label of ["Working", "Picture"]) {
    const pressed = `${name}-${label.toLowerCase()}`;
    if (!pressed.includes(only)) continue;
    const seen = await moderator.press(card, label);
    keep(pressed, seen.message.id === card.id ? await seen.followUp() : seen.message);
  }
}

async function everyAction(): Promise<void> {
  for (const { id, actions } of games) {
    for (const action of actions) {
      for (const [index, example] of action.examples.entries()) {
        const name = `${id}-${action.id}-${index + 1}`;
        let card = await shot(name, moderator.command(`battle ${id} ${action.id}`, example));
        const usual = () => card.buttons.find(({ id, style }) => id.startsWith("step:") && style === 1);
        const asks = usual() !== undefined;
        for (let button = usual(); button; button = usual()) card = (await moderator.press(card, button.id)).message;
        if (asks) keep(`${name}-end`, card);
        if (index > 0) continue;
        if (action === actions[0]) await behind(name, card);
        await shot(`${name}-request`, player.command(`request ${id} ${action.id}`, example));
      }
    }
  }
}

async function requestsAndProof(): Promise<void> {
  await shot("setup-role", moderator.command("setup role", { role: moderators }));
  const forces = { attacker: `Kest ${player.mention} 120k`, defender: "Yarrow 100k" };
  await shot("not-a-moderator", player.command("battle kalranian roll", forces));
  await shot("bad-input", moderator.command("battle kalranian roll", { ...forces, defender: "District 9 300" }));
  await shot(
    "notice",
    player.messageMenu("Request battle", "Kest attacks Yarrow with 120k (leads by 45%), Yarrow defends with 100k"),
  );
  await shot("odds", player.command("odds kalranian roll", forces));
  const request = await shot(
    "request",
    player.command("request kalranian roll", { ...forces, title: "The Fords of Tarn" }),
  );
  const rolled = await moderator.press(request, "Roll");
  keep("request-rolled", rolled.message);
  const result = keep("request-result", await rolled.followUp(0));
  const code = /#(\d+)/.exec(result.content)?.[1] ?? "";
  await shot(
    "amend",
    moderator.command("log amend", { code, option: "defender", value: "Yarrow 99k", reason: "Mistyped" }),
  );
  await shot("verify", player.command("verify", { code }));
  await moderator.command("battle kalranian roll", { ...forces, hidden: true });
  for (const stub of server.channel.messages.slice(-1)) keep("hidden", stub);
  await shot("void", moderator.command("log void", { code, reason: "The truce was still in force" }));
  await behind("overtaken", result);
  await shot("roll", player.command("roll", { dice: "4d6kh3 + 2", reason: "Stealth" }));
  const scripts = { attacker: "大日本帝国 120k; Русь 30k; 한국 9k", defender: "مصر العليا 100k; יהודה 20k; ᏣᎳᎩ 5k" };
  await behind("scripts", await shot("scripts", moderator.command("battle kalranian roll", scripts)));
  const horde = (prefix: string) =>
    Array.from({ length: 50 }, (_, index) => `${prefix} *${index + 1}*: ${index + 1}k`).join("; ");
  await shot(
    "crowded",
    moderator.command("battle kalranian roll", { attacker: horde("League"), defender: horde("Pact") }),
  );
  await player.command("request wardice fight", { attacker: "Kest 900", defender: "Yarrow 800" });
  for (const name of ["log list", "log pending", "log stats", "help", "setup show"]) {
    await shot(name.replace(" ", "-"), moderator.command(name));
  }
  await shot("help-wardice", player.command("help", { topic: "wardice" }));
}

async function fairPlay(): Promise<void> {
  const forces = { attacker: `Osk ${moderator.mention} 2,500`, defender: `Fenmark ${player.mention}` };
  const card = await shot("fair-challenge", moderator.command("request wardice fight", forces));
  await player.submit((await player.press(card, "Change my side")).modal, { Defender: "2,400" });
  keep("fair-agreed", card);
  await moderator.submit((await moderator.press(card, "Edit")).modal, { Attacker: `Osk ${moderator.mention} 2,600` });
  keep("fair-edited", card);
  const fight = keep("fair-fight", await (await moderator.press(card, "Roll")).followUp(0));
  const code = /#(\d+)/.exec(fight.content)?.[1] ?? "";
  const proposal = await shot("fair-proposal", moderator.command("log void", { code, reason: "Out of turn" }));
  keep("fair-void", await (await player.press(proposal, "Approve")).followUp(0));
}

async function rulebooks(): Promise<void> {
  for (const { id, text } of language.starters) {
    const file = { name: "rules.txt", bytes: Buffer.from(text) };
    const seen = await moderator.command("rulebook add", { file });
    await moderator.press(seen.message, "Add");
    const ruleset = language.compile(text);
    const [action] = ruleset.actions;
    await discord.until(() => JSON.stringify(server.commands).includes(`"${ruleset.id}"`), `/battle ${ruleset.id}`);
    if (action)
      await shot(`rulebook-${id}`, moderator.command(`battle ${ruleset.id} ${action.id}`, action.examples[0]));
  }
}

async function economy(): Promise<void> {
  await moderator.command("nation adjust", { name: "Aurelia", units: "+5,000 gold", reason: "A legacy" });
  await shot("economy-buy", player.command("buy", { what: "5,000 troops" }));
  const advanced = await shot("economy-advance", moderator.command("calendar advance"));
  await shot("economy-working", player.press(advanced, "Income"));
  await shot("economy-nation", player.command("nation show", { name: "Aurelia" }));
}

async function campaign(): Promise<void> {
  await shot("calendar", moderator.command("calendar set", { date: "1914-08-04" }));
  await shot("nation-add", moderator.command("nation add", { name: "Aurelia", troops: "900k", owner: player }));
  await moderator.command("nation add", { name: "Brennovia", troops: "700k" });
  await shot("war-declare", moderator.command("war declare", { attacker: "Aurelia", defender: "Brennovia" }));
  await shot(
    "campaign-battle",
    moderator.command("battle wwi land", { attacker: "Aurelia 300k", defender: "Brennovia 200k" }),
  );
  await moderator.command("battle kalranian roll", { attacker: "Brennovia 250k", defender: "Aurelia 200k" });
  await shot(
    "overcommitted",
    moderator.command("battle wwi land", { attacker: "Aurelia 2m", defender: "Brenovia 10k" }),
  );
  await shot("nation-show", player.command("nation show", { name: "Aurelia" }));
  await shot("nation-list", player.command("nation list"));
  await shot("replenish", moderator.command("nation replenish", { name: "Aurelia" }));
  await shot("war-show", player.command("war show", { war: "1" }));
}

async function attack(): Promise<void> {
  for (const name of ["First Army", "Alpine Corps"])
    await moderator.command("army add", { nation: "Aurelia", name, holds: "120k", place: "Tarn" });
  for (const name of ["Guard", "Hill", "Marsh", "Coast", "River", "Pass", "Ford", "Keep"])
    await moderator.command("army add", { nation: "Brennovia", name: `${name} Army`, holds: "30k", place: name });
  await moderator.command("calendar set", { date: "1914-08-11", "turn-length": "1 week" });

  const steps = await shot("attack-1-game", player.command("attack"));
  await shot("attack-2-army", player.press(steps, "WWI"));
  await shot("attack-3-target", player.press(steps, "First Army"));
  await shot("attack-4-odds", player.press(steps, "Brennovia Guard Army"));
  const { modal } = await player.press(steps, "Choices");
  pictures.push({ name: "attack-5-choices", body: {}, form: modal });
  await shot("attack-6-order", player.press(steps, "Order"));
}

async function turn(): Promise<void> {
  await moderator.command("order wwi land", { attacker: "Hill Army", defender: "Alpine Corps" });
  await moderator.command("order wwi land", { attacker: "Marsh Army", defender: "First Army" });
  await shot(
    "turn-order",
    player.command("order wwi land", { attacker: "Alpine Corps", defender: "Hill Army", gas: "yes" }),
  );
  await player.command("army add", { nation: "Aurelia", name: "Home Guard", holds: "9k", entrenched: true });
  await shot("turn-show", player.command("turn show"));
  await playTurn("turn");
}

async function playTurn(name: string): Promise<void> {
  const plan = await shot(`${name}-plan`, moderator.command("turn close"));
  const from = server.channel.messages.length;
  await moderator.press(plan, "Roll all");
  await discord.until(() => server.channel.messages.at(-1)?.content.startsWith("The report"), "the report");
  for (const [index, message] of server.channel.messages.slice(from).entries())
    keep(`${name}-rolled-${index + 1}`, message);
}

async function season(): Promise<void> {
  await shot("season-0-help", moderator.command("help"));
  const steps = await shot("season-1-start", moderator.command("season start"));
  for (const [index, tap] of ["Realms", "Europe", "Reserves", "1 month", "Every 2 days"].entries())
    await shot(`season-1-start-${index + 1}`, moderator.press(steps, tap));
  keep("season-2-begins", await (await moderator.press(steps, "Start")).followUp(0));
  await shot("season-3-help", player.command("help"));
  await moderator.press(await shot("season-4-claim", player.command("nation claim", { name: "France" })), "Approve");
  const home = await shot("season-5-home", player.command("turn show"));
  const aims = await shot("season-6-aims", player.press(home, "Give an order"));
  const odds = await shot("season-7-odds", player.press(aims, "Belgium"));
  await player.press(odds, "Order, and declare war");
  await shot("season-8-offer", player.command("war ally", { with: "Spain" }));
  await playTurn("season-9");
  const warning = await shot("season-end-asked", moderator.command("season end"));
  await shot("season-end", moderator.press(warning, "End"));
  await moderator.command("rulebook remove", { name: "realms" });
  await moderator.command("setup rulesets", { rulesets: "all" });
  await discord.until(() => JSON.stringify(server.commands).includes('"kalranian"'), "/battle kalranian");
}

try {
  await startBot(discord);
  await season();
  await everyAction();
  await requestsAndProof();
  await fairPlay();
  await campaign();
  await attack();
  await turn();
  await rulebooks();
  await economy();
} finally {
  await discord.close();
}

const members = { [moderator.id]: "moderator", [player.id]: "player", [moderators.id]: "Moderators" };
const wanted = pictures.filter(({ name }) => name.includes(only));
const heights = await drawMessages(wanted, "preview", { members });
for (const { name, body } of wanted) {
  const height = heights.get(name) ?? 0;
  const folds = body.components?.some((row) => row.components.some((it) => it.type === 2 && it.label === "Working"));
  const over = folds && height > PHONE.height;
  console.log(`${String(height).padStart(5)} px  ${name}${over ? `  is past the limit of ${PHONE.height}` : ""}`);
  if (over) process.exitCode = 1;
}
console.log(`Drew ${wanted.length} messages in preview/. Heights are at 390 px wide.`);
