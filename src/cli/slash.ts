import type { Command } from "../commands/framework/command.ts";
import { findCommand } from "../commands/framework/command.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Options } from "../engine/ruleset.ts";
import { quoted } from "../engine/words.ts";
import { optionsOf } from "../reading/input.ts";
import { nearest } from "../reading/names.ts";

/** Reads a command as it is typed in Discord: `/roll dice:2d6 reason:stealth`. The first option's name may be left out. */
export function parseSlash(commands: readonly Command[], line: string): { command: Command; options: Options } {
  const typed = `${line.trim().replace(/^\//, "").replace(/\s+/g, " ")} `;
  const command =
    commands.find(({ name }) => typed.toLowerCase().startsWith(`${name} `)) ??
    findCommand(commands, typed.replace(/ \S+:.*/, "").trim());
  const names = optionsOf(command.input).map(({ name }) => name);
  const [bare = "", ...pairs] = typed.slice(command.name.length).split(new RegExp(` (${names.join("|") || "(?!)"}):`));

  const options: Record<string, string> = {};
  for (let index = 0; index < pairs.length; index += 2) {
    const [name = "", value = ""] = pairs.slice(index);
    if (name in options) throw new Refusal(`${name} is given twice.`);
    options[name] = value.trim();
  }
  const [first] = names;
  if (bare.trim() !== "") {
    if (!first || first in options)
      throw new Refusal(`${quoted(bare)} is not an option of /${command.name}. Write each as name:value.`);
    options[first] = bare.trim();
  }

  // Discord would not let a mistyped option through; here it would end up inside the value before it.
  for (const [, word = ""] of Object.values(options)
    .join(" ")
    .matchAll(/(?:^| )([a-z]+(?:-[a-z]+)*):\S/g)) {
    const [meant] = nearest(word, names);
    if (meant) throw new Refusal(`There is no option ${quoted(word)}. Did you mean ${quoted(meant)}?`);
  }
  return { command, options };
}
