// What Umpire understood of a rulebook, shown to its author before it is added.

import { runReview, workOutOdds } from "../../battles/long/runs.ts";
import { additionOf } from "../../battles/rulebooks.ts";
import { firstFew } from "../../cards/forces.ts";
import type { Line, Section } from "../../cards/message.ts";
import { changedLines, economySections, optionsSection } from "../../cards/rulebook.ts";
import { type Catalogue, compileVersion } from "../../engine/catalogue.ts";
import { type Odds, percent } from "../../engine/odds/odds.ts";
import { openingOf } from "../../engine/play.ts";
import { Refusal } from "../../engine/refusal.ts";
import { FAULTED, MAX_CHARACTERS_IN_A_RULEBOOK, type Review, type RulebookChange } from "../../engine/rulebook.ts";
import type { Action, Battle, Options, Ruleset } from "../../engine/ruleset.ts";
import { SIDES } from "../../engine/sides.ts";
import { counted, quoted, shortened } from "../../engine/words.ts";
import { attempt, onlyRefusal } from "../../reading/attempt.ts";
import { declareBattle } from "../../reading/input.ts";
import { type Call, type Reply, refusal } from "../framework/command.ts";
import { countCostly } from "../framework/record.ts";
import { practiceReply } from "../practice-reply.ts";
import { buttonWith, editButtons, keepLatest } from "./drafts.ts";
import { obstacleToAdding } from "./obstacles.ts";

/** Each takes three sets of odds. */
const ACTIONS_TRIED = 4;

interface Tried {
  action: Action;
  ratio: string;
  odds: Odds | Refusal;
}

export async function preview(call: Call, text: string): Promise<Reply> {
  // First, so that not even the rate limit loses it.
  if (text.length <= 2 * MAX_CHARACTERS_IN_A_RULEBOOK) await keepLatest(call, text);
  countCostly(call);
  return reviewed(call, text);
}

async function reviewed(call: Call, text: string): Promise<Reply> {
  const review = await runReview(call.server, text, call.catalogue).catch(onlyRefusal);
  if (review instanceof Refusal) return refusal(review.message, await editButtons(call, text, "Correct it"));

  const addition = additionOf(text, call.catalogue);
  const ruleset = compileVersion(call.catalogue, addition);

  const samples = ruleset.actions.slice(0, ACTIONS_TRIED).map((action) => samplesOf(ruleset, action, review));
  const tried: Tried[][] = [];
  for (const battles of samples) tried.push(await tryEach(call, battles));
  const remarks = [...review.remarks, ...tried.flatMap((each) => remarksOnOdds(each, ruleset, review))];
  const obstacle = obstacleToAdding(call, call.game, call, addition);
  const { ruleset: id, version, digest } = addition;

  return {
    text: `${ruleset.name}: checked, and not yet added`,
    card: {
      title: `${ruleset.name} · version ${version}`,
      tone: obstacle || remarks.length > 0 ? "waiting" : "good",
      lead: [
        [{ strong: obstacle ?? "Nothing is added until you press Add" }],
        review.examples > 0
          ? `✓ ${counted(review.examples, "example passes", "examples pass")}`
          : 'It has no "table examples" to test it.',
      ],
      sections: [
        { title: "⚠️ Check these", lines: firstFew(remarks, 8) },
        ...changesSection(call.catalogue, addition),
        ...tried.map((each) => oddsSection(each, ruleset)),
        { title: "A sample nation", lines: review.season.map((line) => shortened(line, 160)) },
        ...economySections(ruleset),
        ...ruleset.actions.map((action) => optionsSection(id, action)),
      ],
      footer: tried.length > 0 ? ["/rulebook try plays this draft with your own forces and dice"] : [],
    },
    buttons: [
      { ...(await buttonWith(call, "add", text, "Add")), style: "primary" },
      ...(await editButtons(call, text, "Edit")),
    ],
    private: true,
    followUps: await sampleCards(
      call,
      samples.flatMap((battles) => [...battles.values()]),
    ),
    data: { rulebook: { id, name: ruleset.name, version, digest }, added: false, remarks },
  };
}

export function changesSection({ rulebooks }: Catalogue, { ruleset, text }: RulebookChange): Section[] {
  const last = rulebooks.findLast((change) => change.ruleset === ruleset && change.text !== null);
  return last?.text && text
    ? [{ title: `Changed since version ${last.version}`, lines: changedLines(last.text, text) }]
    : [];
}

/** By ratio, with the first size of force that the action accepts. */
function samplesOf(ruleset: Ruleset, action: Action, { samples }: Review): Map<string, Battle> {
  const sizes = samples.map((ratios) => {
    const battle = (forces: Options): Battle => declareBattle(ruleset, action, { ...action.examples[0], ...forces });
    return new Map(Object.entries(ratios).map(([ratio, forces]) => [ratio, battle(forces)]));
  });
  return sizes.find((battles) => [...battles.values()].slice(0, 1).every(isAccepted)) ?? sizes[0] ?? new Map();
}

function isAccepted(battle: Battle): boolean {
  return !(attempt(() => openingOf(battle)) instanceof Refusal);
}

async function tryEach({ server }: Call, battles: Map<string, Battle>): Promise<Tried[]> {
  const tried: Tried[] = [];
  for (const [ratio, battle] of battles) {
    tried.push({ action: battle.action, ratio, odds: await workOutOdds(battle, server).catch(onlyRefusal) });
  }
  return tried;
}

function oddsSection(tried: Tried[], { actions }: Ruleset): Section {
  const lines = tried.map(({ ratio, odds }): Line => {
    if (odds instanceof Refusal) return [{ strong: ratio }, ` refused: ${odds.message}`];
    const chances = SIDES.map((side) => `${side} ${percent(odds[side], odds)}`);
    return [{ strong: ratio }, ` ${chances.join(" · ")}${odds.exact ? "" : " (estimated)"}`];
  });
  return { title: actions.length > 1 ? `Odds of ${tried[0]?.action.id}` : "Odds", lines };
}

/** What only playing it shows. */
function remarksOnOdds(tried: Tried[], { actions }: Ruleset, { remarks }: Review): string[] {
  const all = tried.flatMap(({ odds }) => (odds instanceof Refusal ? [] : [odds]));
  const where = actions.length > 1 ? ` in ${quoted(tried[0]?.action.id ?? "")}` : "";
  const hopeless = SIDES.filter((side) => all.length > 0 && all.every((odds) => odds[side] === 0))
    .map((side) => `The ${side} can never win${where}`)
    .filter((sentence) => !remarks.some((remark) => remark.startsWith(sentence)))
    .map(
      (sentence) =>
        `${sentence} at these odds and options${all.every(({ exact }) => exact) ? "" : ", as far as trials show"}.`,
    );
  const faults = all.flatMap(({ results }) =>
    results.flatMap(({ label }) => (label.startsWith(FAULTED) ? [label] : [])),
  );
  return [...hopeless, ...[...new Set(faults)].map((fault) => `${fault} can end a battle${where} with no result.`)];
}

async function sampleCards({ server }: Call, [battle]: Battle[]): Promise<Reply[]> {
  const sample = battle && (await practiceReply(server, battle, {}, "A sample battle").catch(onlyRefusal));
  return !sample || sample instanceof Refusal ? [] : [{ text: sample.text, card: sample.card, private: true }];
}
