import { workOutOdds } from "../../battles/long/runs.ts";
import type { Button } from "../../cards/message.ts";
import { oddsHeadline, oddsSections } from "../../cards/odds.ts";
import { termsSections } from "../../cards/request.ts";
import { listed } from "../../engine/words.ts";
import { blanksIn } from "../../reading/challenge.ts";
import { writeOption } from "../../reading/write.ts";
import { campaignSection } from "../battle/request.ts";
import type { Call } from "../framework/command.ts";
import { countCostly } from "../framework/record.ts";
import type { FormPage } from "./forms.ts";
import type { Review, Screen } from "./step.ts";

/** The commands that a plan can end in, by their first word. */
export const ENDINGS = { request: "Request", battle: "Roll" };
type Ending = keyof typeof ENDINGS;

const FORMS_AS_BUTTONS = 5;

/** The last step: the battle as it would be sent, its odds, and the ways to send or change it. */
export async function reviewScreen(call: Call, { plan, pages, prospect }: Review, prefix: string): Promise<Screen> {
  const footer = ["Nothing has been sent yet"];
  const buttons = (endings: Ending[]): Button[] => [
    ...endings.map(
      (word, index): Button => ({
        id: `${prefix}:${word}`,
        label: ENDINGS[word],
        ...(index === 0 && { style: "primary" }),
      }),
    ),
    ...formButtons(pages, prefix),
  ];

  if ("problem" in prospect) {
    const lead = Object.entries(plan.options).map(([name, value]) => `${name}: ${writeOption(value)}`);
    return { headline: `⚠️ ${prospect.problem}`, card: { lead, footer }, buttons: buttons([]), refused: true };
  }
  if ("challenge" in prospect) {
    const { challenge } = prospect;
    const blanks = blanksIn(challenge);
    return {
      headline: `This is a challenge: the other side fills in ${listed(blanks)}, unless you do.`,
      card: { lead: [], sections: termsSections(challenge), footer },
      buttons: buttons(["request"]),
      data: { input: challenge.input, blanks },
    };
  }

  const { battle, declared } = prospect.mustered;
  const left = blanksIn(declared);
  countCostly(call);
  const odds = await workOutOdds(battle, call.server);
  const leaves = left.length > 0 ? [`A request leaves ${listed(left)} to the defender.`] : [];
  const sections = [
    ...termsSections(battle),
    ...oddsSections(battle, odds),
    campaignSection(prospect.mustered, leaves),
  ];
  return {
    headline: { strong: oddsHeadline(battle, odds) },
    card: { lead: [], sections, footer },
    buttons: buttons(call.moderator ? ["request", "battle"] : ["request"]),
    data: { input: battle.input, odds },
  };
}

function formButtons(pages: FormPage[], prefix: string): Button[] {
  return pages.map(({ title, fields }, index) => ({
    id: `${prefix}:form:${index}`,
    label: title,
    ...(pages.length > FORMS_AS_BUTTONS && {
      menu: { title: "Change…", detail: fields.map(({ label }) => label).join(", ") },
    }),
  }));
}
