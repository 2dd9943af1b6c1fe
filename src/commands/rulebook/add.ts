import { z } from "zod";
import { signatureOf } from "../../battles/actor.ts";
import { runReview } from "../../battles/long/runs.ts";
import { additionOf } from "../../battles/rulebooks.ts";
import { append } from "../../campaign/chain.ts";
import { byAndWhen } from "../../cards/battle.ts";
import { textFile } from "../../cards/message.ts";
import { compileVersion, languageOf } from "../../engine/catalogue.ts";
import { Refusal } from "../../engine/refusal.ts";
import { proofCode } from "../../log/code.ts";
import { type Call, type Command, defineCommand, type Press, type Reply } from "../framework/command.ts";
import { upload, uploadIn } from "../framework/fields.ts";
import { record } from "../framework/record.ts";
import { serverOf } from "../framework/server-setup.ts";
import { uploadedText } from "../framework/uploads.ts";
import { pasteForm } from "./drafts.ts";
import { obstacleToAdding } from "./obstacles.ts";
import { changesSection, preview } from "./preview.ts";

export const add: Command = defineCommand({
  name: "rulebook add",
  description: "Check your own game's rules, then add them",
  who: "manager",
  private: true,
  input: z.object({ file: upload("A text file; leave it out to paste the rules instead").optional() }),
  run: async ({ file }, call) => (file ? preview(call, await uploadedText(call.server, file)) : { form: pasteForm() }),
});

/** `rulebook:check`, `rulebook:edit` and `rulebook:add` come with the text; `rulebook:start:<starter>` names it. */
export const rulebookPress: Press = {
  verb: "rulebook",
  async run([deed, starter], call, fields) {
    if (!call.manager) throw new Refusal("Only members with the Manage Server permission can add a rulebook.");
    const text = String(fields?.text ?? "").toWellFormed();
    if (deed === "add") return addNow(call, text);
    const file = uploadIn(fields?.file);
    if (deed === "check" && fields) return preview(call, file ? await uploadedText(call.server, file) : text);
    return { form: pasteForm(languageOf(call.catalogue).starters.find(({ id }) => id === starter)?.text ?? text) };
  },
};

async function addNow(call: Call, text: string): Promise<Reply> {
  await runReview(call.server, text, call.catalogue);
  const { entry, catalogue } = await record(call, (chain) => {
    const server = serverOf(chain.game, call.builtIn);
    const addition = additionOf(text, server.catalogue);
    const obstacle = obstacleToAdding(call, chain.game, server, addition);
    if (obstacle) throw new Refusal(`Nothing was added. ${obstacle}`);
    return { ...server, entry: append(chain, { kind: "rulebook", body: { ...signatureOf(call), ...addition } }) };
  });

  const { id, name, version, actions, economy } = compileVersion(catalogue, entry.body);
  const code = proofCode(entry.hash);
  return {
    text: `${name}: version ${version} added`,
    card: {
      title: `${name} · version ${version}`,
      tone: "good",
      lead: [[{ strong: "This server's own rules, now in play" }], ["Added by ", ...byAndWhen(entry)]],
      sections: [
        ...changesSection(catalogue, entry.body),
        {
          title: "Play it",
          lines: [
            ...actions.slice(0, 5).map((action) => [{ code: `/request ${id} ${action.id}` }]),
            ...(economy?.prices.length ? [[{ command: "buy" }, " has its prices"]] : []),
            ...(economy?.everyTurn ? ["Its income is paid whenever a turn ends"] : []),
            `Anyone can read it with /rulebook show name:${id}`,
          ],
        },
      ],
      footer: [`Battles and requests already begun keep their version · Proof ${code}`],
    },
    files: [textFile(`${id}-v${version}.txt`, text)],
    announces: true,
    reconfigures: true,
    data: { rulebook: { id, name, version, digest: entry.body.digest }, added: true, code },
  };
}
