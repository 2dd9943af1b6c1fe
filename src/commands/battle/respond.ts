import { Outdated, openRequest, type Request, type Seen } from "../../battles/requests.ts";
import { accept, change, changedBattle, optionsOpenTo, requireSay, type Scope } from "../../battles/responses.ts";
import { responseText } from "../../cards/request.ts";
import { Ambiguity, Refusal } from "../../engine/refusal.ts";
import type { Options } from "../../engine/ruleset.ts";
import { blanksIn } from "../../reading/challenge.ts";
import { explained } from "../../reading/input.ts";
import { type Call, type Press, type Reply, refusal } from "../framework/command.ts";
import { saveDraft } from "../framework/drafts.ts";
import { checkRate, record } from "../framework/record.ts";
import { requestPress, requestReply, requestSections } from "./request.ts";
import { changesIn, requestFields } from "./request-form.ts";

/** Marks fields that are to be put back in their form. With its space, it is no option's name. */
const REOPEN = "open again";

/** The card is brought up to date in place. That pings nobody, so a line after it does. */
function responded(
  call: Call,
  request: Request,
  { awaited, ...card }: Reply & { awaited: string[] },
  roles: string[] = [],
): Reply {
  const others = [...new Set([request.request.body.by, ...awaited])];
  const ping = { members: others.filter((member) => member !== call.member), roles };
  return {
    ...card,
    replaces: true,
    announces: true,
    followUps: [{ text: responseText(request, request.battle), ping }],
  };
}

const acceptRequest = requestPress("accept", async (seen, call) => {
  const request = await record(call, (chain) => accept(chain, call, seen));
  return responded(call, request, await requestReply(call, request));
});

async function submit(call: Call, seen: Seen, before: Request, scope: Scope, fields: Options): Promise<Reply> {
  checkRate(call);
  const battle = changedBattle(call.game, call, before, scope, changesIn(before.battle, scope, fields));
  const sections = await requestSections(call, battle);
  const request = await record(call, (chain) => change(chain, call, seen, scope, battle.input));
  const readyToRoll = blanksIn(before.battle).length > 0 && blanksIn(battle).length === 0 && !call.moderator;
  return responded(call, request, await requestReply(call, request, sections), readyToRoll ? call.setup.roles : []);
}

/** Its button opens a form, and takes it back filled in. */
function changing(verb: string, scope: Scope, title: string): Press {
  return requestPress(verb, async (seen, call, fields) => {
    const request = await openRequest(call, call.catalogue, seen);
    requireSay(request, call, scope);
    const id = [verb, seen.seq, seen.revision, seen.ledger ?? []].flat().join(":");
    if (!fields || fields[REOPEN]) {
      const open = optionsOpenTo(call.game, call, request, scope);
      return { form: { id, title, fields: requestFields(request.battle, scope, open, fields) } };
    }
    try {
      return await submit(call, seen, request, scope, fields);
    } catch (thrown) {
      const error = explained(thrown, request.battle.action.input, fields);
      if (!(error instanceof Refusal) || error instanceof Ambiguity || error instanceof Outdated) throw error;
      const draft = await saveDraft(call, { invocation: { button: id, fields: { ...fields, [REOPEN]: true } } });
      return refusal(error.message, [{ id: `send:${draft}`, label: "Correct it" }]);
    }
  });
}

export const responsePresses: Press[] = [
  acceptRequest,
  changing("side", "side", "Change my side"),
  changing("revise", "whole", "Edit the request"),
];
