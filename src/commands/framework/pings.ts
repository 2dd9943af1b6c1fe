import { spansOf } from "../../cards/layout/plain.ts";
import type { Message, Span } from "../../cards/message.ts";
import type { Caller } from "./command.ts";

export const MAKE_MENTIONABLE = 'turn on "Allow anyone to @mention this role" in Server Settings › Roles';

/** Discord drops a role's ping without a word, so this line follows whatever counted on it. */
export function pingWarning({ cannotPing }: Caller, roles: readonly string[]): Span[] {
  const deaf = roles.filter((role) => cannotPing?.(role)).flatMap((role): Span[] => [" ", { role }]);
  return deaf.length > 0 ? ["\n⚠️ Umpire cannot ping", ...deaf, `. A manager must ${MAKE_MENTIONABLE}.`] : [];
}

export function withPingWarning<Said extends Message>(caller: Caller, message: Said): Said {
  const warning = pingWarning(caller, message.ping?.roles ?? []);
  return warning.length > 0 ? { ...message, text: [...spansOf(message.text ?? ""), ...warning] } : message;
}
