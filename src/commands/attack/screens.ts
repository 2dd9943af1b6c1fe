import { plainLine } from "../../cards/layout/plain.ts";
import type { Button, Line } from "../../cards/message.ts";
import { SIDES } from "../../engine/sides.ts";
import { capitalised, shortened } from "../../engine/words.ts";
import { writeOption } from "../../reading/write.ts";
import type { Call, Reply } from "../framework/command.ts";
import { pageOf } from "../framework/pages.ts";
import { nameOfRule } from "./plan.ts";
import { reviewScreen } from "./review.ts";
import type { Asking, Screen, Step } from "./step.ts";

/** A button is one tap and a menu two, so the likeliest answers are buttons. */
const BUTTONS = { alone: 8, beforeMenu: 6 };
const MENU = 25;

export interface Showing {
  news?: string;
  page?: number;
}

/** `prefix` begins each button's id. `news` is said before anything else. */
export async function screenOf(call: Call, step: Step, prefix: string, { news, page = 1 }: Showing): Promise<Reply> {
  const {
    headline,
    card,
    buttons = [],
    ...rest
  } = "question" in step ? questionScreen(step, prefix, page) : await reviewScreen(call, step, prefix);
  // A terminal shows only the card, and Discord takes the card's first line up into the text.
  const first = [...(news ? [`${news}\n`] : []), headline];
  return {
    ...rest,
    text: `Attack: ${plainLine(first)}`,
    card: {
      ...card,
      title: step.rule ? nameOfRule(step.rule) : "Games",
      tone: rest.refused ? "bad" : "waiting",
      lead: [first, ...card.lead],
    },
    buttons: [...buttons, ...(step.plan.before ? [{ id: `${prefix}:back`, label: "Back" }] : [])],
    private: true,
  };
}

/** One answer to a question. */
export interface Offer {
  key: string;
  label: string;
  detail?: string | undefined;
}

/** The likeliest answers as buttons, with a line of detail each, and one page of the rest as a menu. */
export function answerButtons(
  answers: readonly Offer[],
  prefix: string,
  pagePrefix: string,
  wanted: number,
): { buttons: Button[]; details: Line[]; footer: string[] } {
  const likeliest = answers.slice(0, answers.length > BUTTONS.alone ? BUTTONS.beforeMenu : BUTTONS.alone);
  const rest = answers.slice(likeliest.length);
  const { start, end, footer, buttons: turning } = pageOf(pagePrefix, wanted, rest.length, MENU);
  const listed = rest.slice(start, end);
  const ends = [listed[0], listed.at(-1)].map((answer) => shortened(answer?.label ?? "", 40));
  const title = turning.length > 0 ? `Others: ${ends.join(" to ")}` : "Others";
  const pick = ({ key, label }: Offer): Button => ({ id: `${prefix}:${key}`, label });
  return {
    buttons: [
      ...likeliest.map((answer): Button => ({ ...pick(answer), style: "primary" })),
      ...listed.map((answer) => ({ ...pick(answer), menu: { title, detail: answer.detail } })),
      ...turning,
    ],
    details: likeliest.flatMap(({ label, detail }): Line[] => (detail ? [[{ strong: label }, ` · ${detail}`]] : [])),
    footer,
  };
}

function questionScreen({ plan, question }: Asking, prefix: string, wanted: number): Screen {
  const { prompt, answers, option } = question;
  const { buttons, details, footer } = answerButtons(answers, `${prefix}:pick`, `${prefix}:page`, wanted);
  const typing = answers.length > 0 ? { label: "Type it" } : ({ label: "Fill it in", style: "primary" } as const);
  const soFar = SIDES.flatMap((side) =>
    plan.options[side] ? `${capitalised(side)}: ${writeOption(plan.options[side])}` : [],
  );
  const example = option && answers.length === 0 ? [`For example, ${option.example}`] : [];
  return {
    headline: { strong: prompt },
    card: { lead: [...soFar, ...details, ...example], footer },
    buttons: [...buttons, ...(option ? [{ id: `${prefix}:form:0`, ...typing }] : [])],
    data: { prompt, options: plan.options },
  };
}
