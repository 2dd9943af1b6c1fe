import type { Nation } from "../../campaign/game.ts";
import { spansOf } from "../../cards/layout/plain.ts";
import type { Message, Span } from "../../cards/message.ts";
import { groupsOf } from "../../engine/groups.ts";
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

/** Discord lets one message ping only so many. */
const PINGS_A_MESSAGE = 50;

/** These nations' owners, each once, in groups that one message can ping. */
export function ownersToPing(nations: readonly Pick<Nation, "owner">[]): string[][] {
  const owners = [...new Set(nations.flatMap(({ owner }) => owner ?? []))];
  return [...groupsOf(owners, (_, index) => Math.floor(index / PINGS_A_MESSAGE)).values()];
}
