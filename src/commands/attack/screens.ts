import type { Button, Line } from "../../cards/message.ts";
import { SIDES } from "../../engine/sides.ts";
import { capitalised, shortened } from "../../engine/words.ts";
import { writeOption } from "../../reading/write.ts";
import type { Call, Reply } from "../framework/command.ts";
import { pageOf } from "../framework/pages.ts";
import { titleOf } from "./plan.ts";
import type { Answer } from "./questions.ts";
import { reviewScreen } from "./review.ts";
import type { Asking, Step } from "./step.ts";

/** A button is one tap and a menu two, so the likeliest answers are buttons. */
const BUTTONS = { alone: 8, beforeMenu: 6 };
const MENU = 25;

/** `prefix` begins each button's id. */
export async function screenOf(call: Call, step: Step, prefix: string, page: number): Promise<Reply> {
  const screen = "question" in step ? questionScreen(step, prefix, page) : await reviewScreen(call, step, prefix);
  const back = step.plan.before ? [{ id: `${prefix}:back`, label: "Back" }] : [];
  return { ...screen, buttons: [...(screen.buttons ?? []), ...back], private: true };
}

function questionScreen({ plan, rule, question }: Asking, prefix: string, wanted: number): Reply {
  const { prompt, answers, option } = question;
  const likeliest = answers.slice(0, answers.length > BUTTONS.alone ? BUTTONS.beforeMenu : BUTTONS.alone);
  const rest = answers.slice(likeliest.length);
  const { start, end, footer, buttons: turning } = pageOf(`${prefix}:page`, wanted, rest.length, MENU);
  const listed = rest.slice(start, end);
  const title = turning.length > 0 ? `Others: ${listed[0]?.label} to ${listed.at(-1)?.label}` : "Others";

  const pick = ({ key, label }: Answer): Button => ({ id: `${prefix}:pick:${key}`, label });
  const typing = answers.length > 0 ? { label: "Type it" } : ({ label: "Fill it in", style: "primary" } as const);
  const soFar = SIDES.flatMap((side) =>
    plan.options[side] ? `${capitalised(side)}: ${writeOption(plan.options[side])}` : [],
  );
  const details = likeliest.flatMap(({ label, detail }): Line[] =>
    detail ? [[{ strong: label }, ` · ${detail}`]] : [],
  );
  const example = option && answers.length === 0 ? [`For example, ${option.example}`] : [];
  return {
    text: [{ strong: prompt }],
    card: { title: titleOf(rule), tone: "waiting", lead: [...soFar, ...details, ...example], footer },
    buttons: [
      ...likeliest.map((answer): Button => ({ ...pick(answer), style: "primary" })),
      ...listed.map((answer) => ({ ...pick(answer), menu: { title: shortened(title, 100), detail: answer.detail } })),
      ...turning,
      ...(option ? [{ id: `${prefix}:form:0`, ...typing }] : []),
    ],
    data: { prompt, options: plan.options },
  };
}
