import { workOutOdds } from "../../battles/long/runs.ts";
import { orderShape } from "../../battles/turns/orders.ts";
import { calendarOf } from "../../campaign/time/turns.ts";
import type { Button } from "../../cards/message.ts";
import { oddsHeadline, oddsSections } from "../../cards/odds.ts";
import { termsSections } from "../../cards/request.ts";
import type { Options } from "../../engine/ruleset.ts";
import { canBeOrdered } from "../../engine/turn.ts";
import { listed } from "../../engine/words.ts";
import { blanksIn } from "../../reading/challenge.ts";
import { writeOption } from "../../reading/write.ts";
import { campaignSection } from "../battle/request.ts";
import type { Call } from "../framework/command.ts";
import { countCostly } from "../framework/record.ts";
import type { FormPage } from "./forms.ts";
import type { Rule } from "./plan.ts";
import type { Review, Screen } from "./step.ts";

/** The commands that a plan can end in, by their first word. */
export const ENDINGS = { order: "Order", request: "Request", battle: "Roll" };
type Ending = keyof typeof ENDINGS;

const FORMS_AS_BUTTONS = 5;

/** The last step: the battle as it would be sent, its odds, and the ways to send or change it. */
export async function reviewScreen(
  call: Call,
  { plan, rule, pages, prospect }: Review,
  prefix: string,
): Promise<Screen> {
  const footer = ["Nothing has been sent yet"];
  const buttons = (endings: Ending[]): Button[] => [
    ...endings.map(
      (word, place): Button => ({
        id: `${prefix}:${word}`,
        label: ENDINGS[word],
        ...(place === 0 && { style: "primary" }),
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

  const { battle, declared, unregistered } = prospect.mustered;
  const left = blanksIn(declared);
  countCostly(call);
  const odds = await workOutOdds(battle, call.server);
  const { endings, lead } = await endingsFor(call, rule, plan.options, unregistered);
  const leaves = left.length > 0 ? [`A request leaves ${listed(left)} to the defender.`] : [];
  const sections = [
    ...termsSections(battle),
    ...oddsSections(battle, odds),
    campaignSection(prospect.mustered, leaves),
  ];
  return {
    headline: { strong: oddsHeadline(battle, odds) },
    card: { lead, sections, footer },
    buttons: buttons(endings),
    data: { input: battle.input, odds },
  };
}

/** What the member may do with the plan. Where there are turns, also what an order means, or why this cannot be one. */
async function endingsFor(
  { game, moderator }: Call,
  { ruleset, action }: Rule,
  options: Options,
  unregistered: string[],
): Promise<{ endings: Ending[]; lead: string[] }> {
  const open: Ending[] = moderator ? ["request", "battle"] : ["request"];
  if (!canBeOrdered(ruleset, action) || !calendarOf(game)?.length) return { endings: open, lead: [] };

  const shape = orderShape(ruleset, action);
  const withheld = Object.keys(options).filter((name) => !Object.hasOwn(shape, name));
  if (unregistered.length > 0) return { endings: open, lead: ["An order needs both sides to be on the ledger."] };
  if (withheld.length > 0) return { endings: open, lead: [`To make this an order, clear ${listed(withheld)}.`] };
  const lead = ["🔒 An order is sealed; a request is public. Odds are as the armies stand now."];
  return { endings: ["order", ...open], lead };
}

function formButtons(pages: FormPage[], prefix: string): Button[] {
  return pages.map(({ title, fields }, place) => ({
    id: `${prefix}:form:${place}`,
    label: title,
    ...(pages.length > FORMS_AS_BUTTONS && {
      menu: { title: "Change…", detail: fields.map(({ label }) => label).join(", ") },
    }),
  }));
}
