import { onlyModerators } from "../../battles/actor.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Options } from "../../engine/ruleset.ts";
import { countsIn, explained, readInput } from "../../reading/input.ts";
import { askAboutMil } from "../../reading/mil.ts";
import { withoutMeanings } from "./autocomplete.ts";
import { type Call, type Command, type Reply, refusal } from "./command.ts";
import { saveDraft } from "./drafts.ts";
import { countCostly } from "./record.ts";

function lacksRank(call: Call, { name, who, ruleset }: Command): string | undefined {
  const deed = `use /${name.split(" ", ruleset ? 1 : 2).join(" ")}`;
  if (who === "manager" && !call.manager) return `Only members with the Manage Server permission can ${deed}.`;
  return who === "moderator" && !call.moderator ? onlyModerators(deed) : undefined;
}

/** Throws whatever is to be asked or refused, so that the invocation which led here is the one that carries on. */
export async function runCommand(call: Call, command: Command, options: Options): Promise<Reply> {
  if (command.ruleset && !call.setup.games.includes(command.ruleset)) {
    throw new Refusal(`This server does not play ${command.ruleset.id}. /setup rulesets changes that.`);
  }
  const lack = lacksRank(call, command);
  if (lack) {
    const offer = command.instead?.(options);
    if (!offer) throw new Refusal(lack);
    const draft = await saveDraft(call, offer);
    return refusal(lack, [{ id: `send:${draft}`, label: offer.label, style: "primary" }]);
  }
  try {
    if (command.costly) countCostly(call);
    const typed = await withoutMeanings(call, command, options);
    askAboutMil(countsIn(command.input, typed), call.locale);
    return await command.run(readInput(command.input, command.prepare?.(typed, call) ?? typed), call);
  } catch (error) {
    throw explained(error, command.input, options);
  }
}
