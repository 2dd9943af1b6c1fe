import type { Battle } from "../engine/ruleset.ts";
import type { LoggedAs } from "../log/entry.ts";
import { restoreBattle, setupOf } from "../log/history.ts";
import type { Chain } from "../store/chain.ts";
import { append } from "../store/chain.ts";
import type { Actor } from "./actor.ts";
import { signatureOf } from "./actor.ts";
import type { Taken } from "./begin.ts";
import { begin } from "./begin.ts";
import { stillPending } from "./pending.ts";
export function ask(
  chain: Chain,
  actor: Actor,
  battle: Battle,
  title: string | undefined,
): Promise<LoggedAs<"request">> {
  return append(chain, { kind: "request", body: { ...signatureOf(actor), ...setupOf(battle), title } });
}

/** Begins a requested battle, under the rules and settings that it was asked for with. */
export async function grant(
  chain: Chain,
  actor: Actor,
  seq: number,
): Promise<Taken & { request: LoggedAs<"request">; battle: Battle }> {
  const request = await stillPending(chain, seq, "request");
  const { title, by } = request.body;
  const battle = restoreBattle(request.body, actor.catalogue);
  return { request, battle, ...(await begin(chain, actor, { battle, title, request: { seq, by } })) };
}
