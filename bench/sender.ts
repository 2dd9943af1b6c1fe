import { randomUUID } from "node:crypto";
import type { Invocation, Reply, Umpire } from "../src/commands/framework/command.ts";
import { built } from "./built.ts";

const { dispatch, openCall } = await import(built("commands/framework/dispatch").href);

/** The built commands on one server, with no Discord. A refusal is quick, and must not pass for a result. */
export function sender(umpire: Umpire, server: string): (member: number, invocation: Invocation) => Promise<Reply> {
  return async (member, invocation) => {
    const caller = { server, member: `${1e6 + member}`, roles: [], manager: true, uploadLimit: 2 ** 20 };
    const reply = await dispatch(await openCall(umpire, { ...caller, interaction: randomUUID() }), invocation);
    if (reply.refused) throw new Error(`${JSON.stringify(invocation)} was refused: ${reply.text}`);
    return reply;
  };
}
