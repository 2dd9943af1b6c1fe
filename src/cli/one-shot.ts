import { buffer } from "node:stream/consumers";
import { Option as Flag, type Command as Program } from "commander";
import { z } from "zod";
import type { Command, Invocation, Reply } from "../commands/framework/command.ts";
import { type Branch, treeOf } from "../commands/framework/tree.ts";
import { openUpload } from "../commands/framework/uploads.ts";
import { commandsOf } from "../commands/index.ts";
import { canPractise, practise } from "../commands/practice.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { Refusal } from "../engine/refusal.ts";
import { quoted } from "../engine/words.ts";
import { readEnvironment } from "../environment.ts";
import { LOCAL_SERVER } from "../log/entry.ts";
import { decodeText } from "../reading/decode.ts";
import { parseFaces } from "../reading/faces.ts";
import { type Option, optionsOf } from "../reading/input.ts";
import { localFile, openUmpire, runLocally, withFiles } from "./local.ts";
import { buttonsOf, jsonOf, saveFiles, writeReply } from "./terminal.ts";
import { verifyFiles } from "./verify-file.ts";

const outputFlags = z.object({ json: z.boolean().optional(), out: z.string().optional() });
const practiceFlags = z.object({
  rulebook: z.string().optional(),
  seed: z.string().optional(),
  faces: z.string().optional(),
  answers: z.string().optional(),
  set: z.array(z.string()).optional(),
});

type Output = z.output<typeof outputFlags>;

/** A rulebook may call an input anything. One with a name that is ours, or no flag's, is `--input-NAME`. */
const OUR_FLAGS = /^(json|out|help|rulebook|seed|faces|answers|set|-.*)$/;

/** Its value is kept under its own name, apart from our flags' values and from an object's properties. */
class OptionFlag extends Flag {
  override negate = false;

  override attributeName(): string {
    return `option ${this.name()}`;
  }
}

const collect = (value: string, before: string[] = []): string[] => [...before, value];

function withOutputFlags(program: Program): Program {
  return program.option("--json", "print the reply as JSON").option("--out <folder>", "save attached files there");
}

/** Every slash command, and `press` for their buttons. `catalogue` also has the rulebook that the arguments name. */
export function addCommands(program: Program, builtIn: Catalogue, catalogue: Catalogue): void {
  for (const branch of treeOf(commandsOf(catalogue))) addBranch(program, builtIn, catalogue, branch);
  withOutputFlags(program.command("press").description("Press a button that an earlier command printed"))
    .argument("<button>")
    .option("--field <name=value>", "fill in the button's form", collect)
    .action(async (button: string, flags: { field?: string[] }) => {
      const fields = flags.field && (await readPairs(flags.field, "--field"));
      await runOnce(builtIn, { button, ...(fields && { fields }) }, outputFlags.parse(flags));
    });
}

function addBranch(parent: Program, builtIn: Catalogue, catalogue: Catalogue, branch: Branch): void {
  const { word, description, command, branches } = branch;
  const program = parent.command(word).description(description);
  for (const under of branches) addBranch(program, builtIn, catalogue, under);
  if (!command) return;

  const declared = optionsOf(command.input).map((option) => ({ name: option.name, flag: flagOf(option, command) }));
  const [first] = declared;
  for (const { flag } of declared) program.addOption(flag);
  if (first) program.argument(`[${first.name}]`, `the same as --${first.name}`);
  withOutputFlags(program);
  // /roll has `dice` for its notation, so there the faces go by their other name.
  const diceFlag = !Object.hasOwn(command.input.shape, "dice");
  if (canPractise(catalogue, command.name)) addPracticeFlags(program, command, diceFlag);
  if (command.name === "verify")
    program.option("--file <export>", "check an export instead, with no database", collect);

  program.action(async () => {
    const flags = program.opts();
    const given = declared.map(({ name, flag }) => [
      name,
      flags[flag.attributeName()] ?? (name === first?.name ? program.args[0] : undefined),
    ]);
    const options = Object.fromEntries(given.filter(([, value]) => value !== undefined));
    const output = outputFlags.parse(flags);
    if (command.name === "verify" && flags.file) {
      process.exitCode = await verifyFiles(flags.file, catalogue, { code: options.code, json: output.json });
      return;
    }
    if (command.menu && options.text === undefined && !process.stdin.isTTY)
      options.text = decodeText(await buffer(process.stdin));

    const { rulebook, seed, faces, answers, set } = practiceFlags.parse({
      ...flags,
      faces: diceFlag ? flags.dice : flags.faces,
    });
    if ((rulebook ?? seed ?? faces ?? answers ?? set) === undefined)
      return runOnce(builtIn, { command: command.name, options: withFiles(command, options) }, output);
    const practice = {
      command: command.name,
      options,
      seed,
      dice: faces === undefined ? undefined : parseFaces(faces),
      answers: answers?.split(/[,\s]+/).filter(Boolean),
      settings: await readPairs(set ?? [], "--set"),
      chart: output.out !== undefined,
    };
    print(await practise(catalogue, practice), output);
  });
}

function flagOf({ name, description, type, required, choices }: Option, { ruleset }: Command): Flag {
  const flag = ruleset && OUR_FLAGS.test(name) ? `input-${name}` : name;
  const value = type === "boolean" ? "[true|false]" : `<${choices?.join("|").replace(/[\s,.]+/g, "-") ?? type}>`;
  return new OptionFlag(`--${flag} ${value}`, required ? `${description} (required)` : description);
}

function addPracticeFlags(program: Program, command: Command, diceFlag: boolean): void {
  program.option("--set <key=value>", "practice: a setting, or key=@file.csv for a table", collect);
  if (command.ruleset) program.option("--rulebook <file>", "practice: play the game in this file");
  if (command.private) return;
  program
    .option("--seed <hex>", "practice: roll from this seed")
    .option(`--${diceFlag ? "dice" : "faces"} <4,23,95>`, "practice: these faces, in order")
    .option("--answers <a,b>", "practice: the answers to its questions, in order");
}

async function readPairs(pairs: string[], flag: string): Promise<Record<string, string>> {
  const read = pairs.map(async (pair) => {
    const [, key, value = ""] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (!key) throw new Refusal(`${flag} ${quoted(pair)} must be written as name=value.`);
    return [key, value.startsWith("@") ? await textAt(value.slice(1)) : value];
  });
  return Object.fromEntries(await Promise.all(read));
}

async function textAt(path: string): Promise<string> {
  const file = localFile(path);
  return /\.xlsx$/i.test(path) ? (await openUpload(LOCAL_SERVER, file)).text : decodeText(await file.read());
}

async function runOnce(builtIn: Catalogue, invocation: Invocation, output: Output): Promise<void> {
  const umpire = await openUmpire(readEnvironment().DATABASE_URL, builtIn);
  await runLocally(umpire, invocation, (reply) => print(reply, output)).finally(() => umpire.store.close());
}

function print(reply: Reply, { json, out }: Output): void {
  if (reply.refused) process.exitCode = 1;
  if (json) {
    const { saved } = saveFiles(reply, out);
    console.log(JSON.stringify({ ...jsonOf(reply), ...(saved.length > 0 && { files: saved }) }));
    return;
  }
  const { form } = reply;
  const presses = buttonsOf(reply).map(({ id, label }) => `${label}: umpire press ${id}`);
  const fields = form?.fields
    .filter(({ file }) => !file)
    .map(({ name, value, hint }) => `--field ${JSON.stringify(`${name}=${value || hint || "…"}`)}`);
  const filling = form ? `${form.title}: umpire press ${form.id} ${fields?.join(" ")}` : "";
  const text = [writeReply(reply, out), presses.join("\n"), filling].filter(Boolean).join("\n\n");
  (reply.refused ? console.error : console.log)(text);
}
