import { z } from "zod";
import { additionOf, findRulebook, isCalled } from "../../battles/rulebooks.ts";
import { compileVersion, onOffer } from "../../engine/catalogue.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { RulebookChange } from "../../engine/rulebook.ts";
import type { Action, Options, Ruleset } from "../../engine/ruleset.ts";
import { quoted } from "../../engine/words.ts";
import { parseFaces } from "../../reading/faces.ts";
import { text } from "../../reading/fields.ts";
import { declareBattle } from "../../reading/input.ts";
import { parseWord, splitList, suggestWord } from "../../reading/lists.ts";
import { newSecret } from "../../rng/seed.ts";
import { type Call, type Command, defineCommand } from "../framework/command.ts";
import { readingButtons } from "../framework/drafts.ts";
import { upload } from "../framework/fields.ts";
import { uploadedText } from "../framework/uploads.ts";
import { practiceReply } from "../practice-reply.ts";
import { keepLatest, latestDraft } from "./drafts.ts";
import { suggestRulebooks } from "./name.ts";

const LONG = 2000;
const DRAFT = "draft";

export const tryOut: Command = defineCommand({
  name: "rulebook try",
  description: "Play a practice battle from your draft or an added rulebook",
  who: "manager",
  costly: true,
  private: true,
  input: z.object({
    name: text("An added rulebook; leave it out for your latest draft", "border-wars", 100).optional(),
    attacker: text("Nation and troops", "Kest: 1,000", LONG).optional(),
    defender: text("Nation and troops", "Yarrow: 800", LONG).optional(),
    options: text("The game's own options, each as name:value", "terrain:hills attacker-veterans:yes", LONG).optional(),
    dice: text("The faces to use, in order", "12, 9, 10, 5", LONG).optional(),
    answers: text("The answers to its questions, in order", "fight, retreat", 10 * LONG).optional(),
    action: text("Which action, if it has several", "siege", 100).optional(),
    file: upload("A draft to try").optional(),
    seed: text("The seed of an earlier try, to get its dice again", "0".repeat(64), 64).optional(),
  }),
  suggest: {
    name: (typed, call) => [...suggestWord(typed, { [DRAFT]: "your latest" }), ...suggestRulebooks(typed, call)],
  },
  async run({ file, ...input }, call) {
    if (file) await keepLatest(call, await uploadedText(call.server, file));
    const { change, isDraft } = await chosen(call, file ? DRAFT : input.name);
    const ruleset = compileVersion(call.catalogue, change);
    const action = actionOf(ruleset, input.action);
    const { attacker, defender } = input;
    const options = {
      ...action.examples[0],
      ...(attacker && { attacker }),
      ...(defender && { defender }),
      ...parseOptions(input.options),
    };

    const answers = splitList(input.answers ?? "").map((answer) => answer.toLowerCase().replaceAll(" ", "-"));
    const dice = input.dice === undefined ? undefined : parseFaces(input.dice);
    const seed = input.seed ?? (dice ? undefined : newSecret());
    const battle = declareBattle(ruleset, action, options);
    const { question, ...reply } = await practiceReply(
      call.server,
      battle,
      { dice, seed, answers },
      isDraft ? "Your draft" : undefined,
    );
    if (!question || dice) return { ...reply, private: true };

    // Each button tries it again from the same seed, with one more answer.
    const readings = question.options.map(({ id, label }) => ({
      label,
      options: { seed, answers: [...answers, id].join() },
    }));
    const invocation = { command: tryOut.name, options: file ? { ...input, name: DRAFT } : input };
    return { ...reply, private: true, buttons: await readingButtons(call, { invocation, readings }) };
  },
});

async function chosen(call: Call, name: string | undefined): Promise<{ change: RulebookChange; isDraft: boolean }> {
  const offered = onOffer(call.catalogue.rulebooks);
  const added = offered.find(({ ruleset }) => name !== undefined && isCalled(ruleset, name));
  if (added) return { change: added, isDraft: false };

  const draft = await latestDraft(call);
  const addition = draft === undefined ? undefined : additionOf(draft, call.catalogue);
  const wantsDraft = name === undefined || name.toLowerCase() === DRAFT;
  if (addition && (wantsDraft || isCalled(addition.ruleset, name))) {
    const same = offered.find(({ digest }) => digest === addition.digest);
    return { change: same ?? addition, isDraft: !same };
  }
  const [only, another] = offered;
  if (name === undefined && only && !another) return { change: only, isDraft: false };
  if (wantsDraft) throw new Refusal("You have no draft. Check one with /rulebook add, or name an added rulebook.");
  return { change: findRulebook(offered, name), isDraft: false };
}

function actionOf({ actions }: Ruleset, typed: string | undefined): Action {
  const id =
    typed &&
    parseWord(
      typed,
      actions.map((action) => action.id),
    );
  const action = actions.find((candidate) => !id || candidate.id === id);
  if (!action)
    throw new Refusal(
      "That rulebook is only an economy, and has no battle to try. /rulebook add shows a sample nation.",
    );
  return action;
}

/** "terrain:hills, factors: flank, river" */
function parseOptions(typed = ""): Options {
  const [before = "", ...pairs] = ` ${typed}`.split(/[\s,;]+(\p{L}[\p{L}\p{M}\p{N}_.-]*) ?[:=]/u);
  if (before.trim() !== "") throw new Refusal(`${quoted(before)} does not say which option it is for.`, "options");
  const names = pairs.filter((_, index) => index % 2 === 0);
  return Object.fromEntries(
    names.map((name, index) => [name.toLowerCase().replace(/[_.]/g, "-"), pairs[2 * index + 1]?.trim()]),
  );
}
