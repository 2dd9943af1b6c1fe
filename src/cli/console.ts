import { createInterface } from "node:readline";
import { serverCatalogue } from "../battles/rulebooks.ts";
import type { Button } from "../cards/message.ts";
import type { Command, Form, Invocation, Umpire } from "../commands/framework/command.ts";
import { commandsOf } from "../commands/index.ts";
import { Refusal } from "../engine/refusal.ts";
import { LOCAL_SERVER } from "../log/entry.ts";
import { optionsOf } from "../reading/input.ts";
import { runLocally, withFiles } from "./local.ts";
import { parseSlash } from "./slash.ts";
import { buttonsOf, writeReply } from "./terminal.ts";

type Ask = (prompt: string) => Promise<string | undefined>;

function complete(commands: readonly Command[], line: string): [string[], string] {
  const command = commands.find(({ name }) => line.startsWith(`/${name} `));
  if (!command) return [commands.map(({ name }) => `/${name} `).filter((name) => name.startsWith(line)), line];
  const word = line.slice(line.lastIndexOf(" ") + 1);
  const unused = optionsOf(command.input)
    .map(({ name }) => `${name}:`)
    .filter((name) => !line.includes(` ${name}`));
  return [unused.filter((name) => name.startsWith(word)), word];
}

async function localCommands({ store, builtIn }: Umpire): Promise<readonly Command[]> {
  return commandsOf(serverCatalogue(builtIn, await store.game(LOCAL_SERVER)));
}

const wordIn = (line = ""): string => line.trim().replace(/^\//, "").toLowerCase();

/** Gives the word that ended it: `exit`, `quit` or one of `exits`. */
export async function runConsole(umpire: Umpire, out?: string, exits: readonly string[] = []): Promise<string> {
  let commands = await localCommands(umpire);
  const completer = (line: string): [string[], string] => complete(commands, line);
  const terminal = createInterface({ input: process.stdin, output: process.stdout, completer });
  const lines = terminal[Symbol.asyncIterator]();
  let open = process.stdin.isTTY;
  terminal.once("close", () => {
    open = false;
  });
  const ask: Ask = async (prompt) => {
    terminal.setPrompt(prompt);
    if (open) terminal.prompt();
    return (await lines.next()).value;
  };

  console.log(
    "Type slash commands as in Discord, or a button's number. /help lists them, Tab completes, and exit leaves.",
  );
  let buttons: Button[] = [];
  let line = await ask("> ");
  for (; line !== undefined && !["exit", "quit", ...exits].includes(wordIn(line)); line = await ask("> ")) {
    if (line.trim() === "") continue;
    try {
      buttons = (await converse(umpire, invocationOf(commands, line, buttons), ask, out)) ?? buttons;
      commands = await localCommands(umpire);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      console.log(error.message);
    }
  }
  terminal.close();
  return wordIn(line);
}

function invocationOf(commands: readonly Command[], line: string, buttons: Button[]): Invocation {
  if (!/^\s*\d+\s*$/.test(line)) {
    const { command, options } = parseSlash(commands, line);
    return { command: command.name, options: withFiles(command, options) };
  }
  const button = buttons[Number(line) - 1];
  if (button) return { button: button.id };
  throw new Refusal(
    buttons.length > 0 ? `Choose a button from 1 to ${buttons.length}.` : "There are no buttons to press.",
  );
}

/** Gives the buttons now on offer, or nothing if the last ones still stand. */
async function converse(
  umpire: Umpire,
  invocation: Invocation,
  ask: Ask,
  out: string | undefined,
): Promise<Button[] | undefined> {
  const reply = await runLocally(umpire, invocation, (reply) => {
    if (!reply.form) console.log(`\n${writeReply(reply, out)}\n`);
  });
  if (reply.form) return converse(umpire, { button: reply.form.id, fields: await fillIn(reply.form, ask) }, ask, out);
  const buttons = buttonsOf(reply);
  if (buttons.length > 0) console.log(`${buttons.map(({ label }, index) => `[${index + 1}] ${label}`).join("\n")}\n`);
  return buttons.length === 0 && reply.refused ? undefined : buttons;
}

async function fillIn({ title, fields }: Form, ask: Ask): Promise<Record<string, string>> {
  console.log(title);
  const filled: Record<string, string> = {};
  for (const { name, label, hint, value = "", long, choices } of fields.filter(({ file }) => !file)) {
    if (choices) console.log(`Choose from ${choices.map(({ value }) => value).join(", ")}`);
    if (long) {
      console.log(`${label} (end with a line holding only a full stop):`);
      const lines: string[] = [];
      for (let line = await ask(""); line !== undefined && line.trim() !== "."; line = await ask("")) lines.push(line);
      filled[name] = lines.join("\n");
    } else {
      filled[name] = (await ask(`${label}${value ? ` [${value}]` : hint ? ` (such as ${hint})` : ""}: `)) || value;
    }
  }
  return filled;
}
