// A rulebook that has been typed and not added is kept as a draft, so that no mistake or refusal loses it.

import type { Button } from "../../cards/message.ts";
import { Refusal } from "../../engine/refusal.ts";
import { onlyRefusal } from "../../reading/attempt.ts";
import type { Call, Form } from "../framework/command.ts";
import { loadDraft, saveDraft } from "../framework/drafts.ts";

/** Discord's limit on a form's text. */
const FITS_A_FORM = 4000;

export function pasteForm(text = ""): Form {
  const description = "The box holds 4,000 characters. A text file can be longer, and is used instead of the box.";
  const hint = "rulebook 2: Border Wars";
  return {
    id: "rulebook:check",
    title: "Your rulebook",
    fields: [
      { name: "text", label: "Paste it here", hint, value: text, long: true, optional: true },
      { name: "file", label: "Or upload it", description, file: true, optional: true },
    ],
  };
}

/** A button that presses `rulebook:<deed>` with this text. */
export async function buttonWith(call: Call, deed: "add" | "edit", text: string, label: string): Promise<Button> {
  return {
    id: `send:${await saveDraft(call, { invocation: { button: `rulebook:${deed}`, fields: { text } } })}`,
    label,
  };
}

export async function editButtons(call: Call, text: string, label: string): Promise<Button[]> {
  return text.length <= FITS_A_FORM ? [await buttonWith(call, "edit", text, label)] : [];
}

const latestId = ({ member }: Call): string => `rulebook of ${member}`;

export async function keepLatest(call: Call, text: string): Promise<void> {
  await saveDraft(call, { invocation: { button: "rulebook:check", fields: { text } } }, latestId(call));
}

/** The last text that this member gave to `/rulebook add` within the day. */
export async function latestDraft(call: Call): Promise<string | undefined> {
  const draft = await loadDraft(call, latestId(call)).catch(onlyRefusal);
  if (draft instanceof Refusal) return undefined;
  return "button" in draft.invocation ? String(draft.invocation.fields?.text) : undefined;
}
