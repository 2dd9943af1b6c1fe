import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Button } from "../../cards/message.ts";
import { DAY } from "../../engine/arithmetic.ts";
import { type Reading, Refusal } from "../../engine/refusal.ts";
import { findDraft, putDraft } from "../../store/drafts.ts";
import type { Call, Invocation } from "./command.ts";
import { withFilesKept } from "./fields.ts";
import { DRAFT_GONE } from "./record.ts";

const options = z.record(z.string(), z.unknown());
const invocation = z.union([
  z.object({ command: z.string(), options }),
  z.object({ button: z.string(), fields: options.optional() }),
]);
const stored = z.object({
  order: invocation,
  accepted: z.array(z.string()).optional(),
  readings: z.array(z.object({ label: z.string(), options, accepts: z.string().optional() })).optional(),
});

export interface Draft {
  invocation: Invocation;
  accepted?: readonly string[] | undefined;
  /** One for each button `send:<id>:<place>`. They share the draft, so only one is sent. */
  readings?: readonly Reading[] | undefined;
}

/** Keeps an invocation for its caller to send with a button, `send:<id>`, or to change in a form first, `edit:<id>`. */
export async function saveDraft(
  call: Call,
  { invocation, ...rest }: Draft,
  id: string = randomUUID(),
): Promise<string> {
  const order =
    "command" in invocation ? { ...invocation, options: await withFilesKept(invocation.options) } : invocation;
  const row = {
    id,
    member: call.member,
    content: JSON.stringify({ order, ...rest }),
    expires: call.now + DAY,
  };
  await call.store.transact(call.server, (records) => putDraft(records, row, call.now));
  return id;
}

/** Keeps the draft, and gives a button for each of its readings. */
export async function readingButtons(call: Call, draft: Draft, id?: string): Promise<Button[]> {
  const saved = await saveDraft(call, draft, id);
  return (draft.readings ?? []).map(({ label }, index) => ({ id: `send:${saved}:${index}`, label }));
}

export async function loadDraft(call: Call, id: string): Promise<Draft> {
  const row = await findDraft(call.records, id, call.now);
  if (!row) throw new Refusal(DRAFT_GONE);
  if (row.member !== call.member) throw new Refusal("That button is for the member whose command it was.");
  const { order, ...rest } = stored.parse(JSON.parse(row.content));
  return { invocation: order, ...rest };
}
