import { z } from "zod";
import type { Card, Line } from "../cards/message.ts";
import { privacyCard, privacySummary } from "../cards/privacy.ts";
import { type Action, type Ruleset, settingsOf } from "../engine/ruleset.ts";
import { pick } from "../reading/fields.ts";
import { optionsOf } from "../reading/input.ts";
import type { Call } from "./framework/command.ts";
import { type Command, defineCommand, type Rank } from "./framework/command.ts";
import { type Branch, treeOf } from "./framework/tree.ts";
import { GUIDES, nextSteps } from "./help-steps.ts";

const WHO: Record<Rank, string> = { anyone: "anyone", moderator: "moderators", manager: "Manage Server" };

/** An action's first example, as it is typed after `/battle` or `/request`. */
function exampleOf(ruleset: Ruleset, { id, examples: [example] }: Action): string {
  const options = Object.entries(example).map(([name, value]) => `${name}:${String(value)}`);
  return `${ruleset.id} ${id} ${options.join(" ")}`;
}

function leaves({ command, branches }: Branch): Command[] {
  return command ? [command] : branches.flatMap(leaves);
}

function overview(tree: Branch[], call: Call): Card {
  const {
    setup: { games: played },
    host,
  } = call;
  const mayUse = ({ who }: Command): boolean =>
    who === "anyone" || (who === "moderator" ? call.moderator : call.manager);
  const usable = tree.filter((branch) => leaves(branch).some(mayUse));
  const nameOf = ({ word, command }: Branch): string => (command?.menu ? `Apps › ${command.menu}` : `/${word}`);
  const [ruleset] = played;
  const [action] = ruleset?.actions ?? [];
  return {
    title: "Umpire",
    tone: "neutral",
    lead: [[{ strong: "Battles resolved in the open, with a proof that anyone can check" }]],
    sections: [
      { title: "What to do next", lines: nextSteps(call, ruleset && action && exampleOf(ruleset, action)) },
      // Names only: Discord's picker describes each, and a longer card would push the next step off a phone.
      { title: "Commands", lines: [usable.map(nameOf).join(" · ")] },
      { title: "Rulesets", lines: [played.map(({ id }) => id).join(" · ")] },
      privacySummary(host),
    ],
    footer: ["/help topic: explains start, campaign, any command or any ruleset"],
  };
}

function rulesetCard(ruleset: Ruleset, verb: string): Card {
  const settings = settingsOf(ruleset).map(({ key, description }): Line => [{ strong: key }, ` · ${description}`]);
  return {
    title: ruleset.name,
    tone: "neutral",
    lead: [[{ strong: ruleset.description }]],
    sections: [
      ...ruleset.actions.map((action) => ({
        title: `${action.id} · ${action.description}`,
        lines: [[{ code: `/${verb} ${exampleOf(ruleset, action)}` }]],
      })),
      { title: "Rulings", lines: ruleset.rulings.map((ruling) => `• ${ruling}`) },
      { title: "Settings", lines: settings },
    ],
  };
}

function commandCard(branch: Branch): Card {
  const commands = leaves(branch);
  const sections = commands.map(({ name, description, who, input }) => ({
    title: `/${name} (${WHO[who]})`,
    lines: [
      ...(commands.length > 1 ? [description] : []),
      ...optionsOf(input).map(
        ({ name, description, required }): Line => [{ code: required ? name : `[${name}]` }, ` ${description}`],
      ),
    ],
  }));
  const perRuleset = commands.some(({ ruleset }) => ruleset);
  const pointer = `For ${WHO[commands[0]?.who ?? "anyone"]}. Choose a ruleset and an action; /help with a ruleset as its topic shows each one.`;
  return {
    title: `/${branch.word}`,
    tone: "neutral",
    lead: [[{ strong: branch.description }], ...(perRuleset ? [pointer] : [])],
    sections: perRuleset ? [] : sections,
  };
}

export function helpCommand(commands: readonly Command[], games: readonly Ruleset[]): Command {
  const tree = treeOf(commands);
  const slashes = tree.filter(({ command }) => !command?.menu);
  const topics = [
    ...Object.entries(GUIDES).map(([topic, { description }]) => [topic, description]),
    ...games.map(({ id, description }) => [id, description]),
    ...slashes.map(({ word, description }) => [word, description]),
    ["privacy", "What is stored, who can see it, and whom to ask"],
  ];
  return defineCommand({
    name: "help",
    description: "What to do next, the commands, and each ruleset",
    who: "anyone",
    private: true,
    input: z.object({
      topic: pick("start, campaign, a ruleset, a command, or privacy", Object.fromEntries(topics)).optional(),
    }),
    run({ topic }, call) {
      if (topic === "privacy") return { card: privacyCard(call.host), private: true };
      const ruleset = games.find(({ id }) => id === topic);
      const branch = slashes.find(({ word }) => word === topic);
      const guide = GUIDES[topic ?? ""];
      if (guide && !ruleset)
        return {
          card: {
            title: guide.title,
            tone: "neutral",
            lead: [[{ strong: guide.description }]],
            sections: guide.sections,
          },
          private: true,
        };
      if (ruleset) return { card: rulesetCard(ruleset, call.moderator ? "battle" : "request"), private: true };
      return { card: branch ? commandCard(branch) : overview(tree, call), private: true };
    },
  });
}
