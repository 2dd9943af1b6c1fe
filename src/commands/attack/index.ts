import { randomUUID } from "node:crypto";
import { z } from "zod";
import { spellOut } from "../../campaign/muster/spell-out.ts";
import { playsInTurns } from "../../campaign/time/turns.ts";
import { unknownButton } from "../../engine/refusal.ts";
import type { Options } from "../../engine/ruleset.ts";
import { refuseRepeat } from "../../store/entries.ts";
import { type Call, type Command, defineCommand, numberIn, type Press, type Reply } from "../framework/command.ts";
import { runCommand } from "../framework/run.ts";
import { withPage } from "./forms.ts";
import { orderScreen } from "./order.ts";
import { loadPlan, NO_PLAN, overtaken, type Plan, ruleIn, savePlan, stampOf } from "./plan.ts";
import { ENDINGS } from "./review.ts";
import { type Showing, screenOf } from "./screens.ts";
import { answered, stepOf } from "./step.ts";

export const attack: Command = defineCommand({
  name: "attack",
  description: "Be led through an attack, a tap at a time",
  who: "anyone",
  private: true,
  input: z.object({}),
  // Where there are turns an attack is an order, except while the turn is closed.
  run: (_, call) =>
    playsInTurns(call.game) && !call.game.closed ? orderScreen(call) : show(call, randomUUID(), NO_PLAN),
});

export const byHandPress: Press = {
  verb: "attack-by-hand",
  run: async (_, call) => ({ ...(await show(call, randomUUID(), NO_PLAN)), replaces: true }),
};

/** `attack:<draft>:<stamp>:<deed>[:<argument>]` */
export const attackPress: Press = {
  verb: "attack",
  async run([draft = "", stamp, deed = "", argument], pressing, fields) {
    await refuseRepeat(pressing.records, pressing.interaction);
    const { plan, accepted } = await loadPlan(pressing, draft);
    const call = { ...pressing, accepted: [...new Set([...accepted, ...pressing.accepted])] };
    const goOn = async (next: Plan, showing?: Showing): Promise<Reply> => ({
      ...(await show(call, draft, next, showing)),
      replaces: true,
    });

    const changed = overtaken(call, plan);
    if (changed) return goOn(changed.plan, { news: changed.news });
    if (stamp !== stampOf(plan)) return goOn(plan, { news: "That was an earlier step. This is where you are." });
    if (deed === "back") return goOn(plan.before ?? plan);
    if (deed === "page") return goOn(plan, { page: Math.max(1, numberIn(argument)) });
    if (Object.hasOwn(ENDINGS, deed)) return finish({ ...call, draft }, deed, plan, fields);

    const step = await stepOf(call, plan);
    const answer = "question" in step && deed === "pick" && step.question.answers.find(({ key }) => key === argument);
    if (answer) return goOn({ ...answered(step.plan, answer), before: plan });

    const page = deed === "form" && step.pages[numberIn(argument)];
    if (!page) return goOn(plan, { news: "That is no longer on offer." });
    if (!fields)
      return { form: { id: `attack:${draft}:${stamp}:form:${argument}`, title: page.title, fields: page.fields } };
    const options = withPage(step.plan.options, page, fields);
    return goOn({ ...step.plan, options, before: "question" in step ? plan : plan.before });
  },
};

async function show(call: Call, draft: string, plan: Plan, showing: Showing = {}): Promise<Reply> {
  const step = await stepOf(call, plan);
  const screen = await screenOf(call, step, `attack:${draft}:${stampOf(step.plan)}`, showing);
  await savePlan(call, step.plan, draft);
  return screen;
}

/** Runs the ordinary command, so all its rules hold. `meant` is the answer to anything that it asked. */
async function finish(call: Call, word: string, plan: Plan, meant: Options = {}): Promise<Reply> {
  const rule = ruleIn(call, plan);
  const command = call.commands.find(({ name }) => name === `${word} ${rule?.ruleset.id} ${rule?.action.id}`);
  if (!rule || !command) throw unknownButton();
  // A target with no count was shown with all that it has, so it is not left to become a challenge.
  const options = spellOut(call.game, rule, { ...plan.options, ...meant }, call);
  const { data, followUps = [], ...sent } = await runCommand(call, command, options);
  if (sent.private) return { ...sent, followUps, data, replaces: !sent.refused };
  return { text: "Sent.", private: true, replaces: true, announces: true, followUps: [sent, ...followUps], data };
}
