import { randomUUID } from "node:crypto";
import { z } from "zod";
import { Refusal } from "../engine/refusal.ts";
import { findDraft, putDraft } from "../store/drafts.ts";
import type { Call, Order } from "./command.ts";
import { DRAFT_GONE } from "./record.ts";

const DAY = 86_400_000;

const options = z.record(z.string(), z.unknown());
const draftSchema = z.object({
  order: z.union([
    z.object({ command: z.string(), options }),
    z.object({ button: z.string(), fields: options.optional() }),
  ]),
  confirmed: z.boolean(),
});

/** Keeps an order for its caller to send with a button, `send:<id>`, or to change in a form first, `edit:<id>`. */
export async function saveDraft(
  call: Call,
  order: Order,
  confirmed = false,
  id: string = randomUUID(),
): Promise<string> {
  const draft = { id, member: call.member, content: JSON.stringify({ order, confirmed }), expires: call.now + DAY };
  await call.store.transact(call.server, (books) => putDraft(books, draft, call.now));
  return id;
}

export async function loadDraft(call: Call, id: string): Promise<z.output<typeof draftSchema>> {
  const draft = await findDraft(call.books, id, call.now);
  if (!draft) throw new Refusal(DRAFT_GONE);
  if (draft.member !== call.member) throw new Refusal("That button is for the member whose command it was.");
  return draftSchema.parse(JSON.parse(draft.content));
}
