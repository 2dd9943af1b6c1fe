import { expect } from "vitest";
import { flawIn } from "../log/forge.ts";
import { ANN, BOB, MOD, OTHER_MOD, openTable } from "../support/table.ts";

export const DAY = 86_400_000;
export const CARL = "100000000000000013";

/** 1965 rolls no dice, so Norvane always loses this. */
export const DEFEAT = { attacker: "Norvane 20,000", defender: "Eskar 90,000" };

/** Sturdy enough that no dice can end it in a few assaults. */
export const FIGHT = {
  attacker: "Norvane 2,500",
  defender: "Eskar 2,400",
  "attacker-kind": "immortal",
  "defender-kind": "immortal",
};

/** By default the moderator plays Norvane, and Bob plays Eskar. */
export async function openWar(owners: Record<string, string | undefined> = { Norvane: MOD, Eskar: BOB }) {
  const table = await openTable();
  const [mod, outsider, ann, bob, carl] = [MOD, OTHER_MOD, ANN, BOB, CARL].map((member) => table.as(member));
  for (const [name, owner] of Object.entries(owners)) {
    await outsider.run("nation add", { name, troops: "3,000,000", tier: 3, ...(owner && { owner }) });
  }
  return {
    table,
    mod,
    outsider,
    ann,
    bob,
    carl,
    async handOver(name, owner) {
      const reply = await mod.run("nation edit", { name, owner });
      expect(reply.refused, reply.words).toBeUndefined();
    },
    expectTrueLog: async () => expect(flawIn(await table.entries())).toBeUndefined(),
  };
}

/** The members whom a reply and its follow-ups ping. */
export const pingedBy = (reply) =>
  [...new Set([reply, ...(reply.followUps ?? [])].flatMap(({ ping }) => ping?.members ?? []))].sort();

export const labelsOf = (reply) => reply.buttons.map(({ label }) => label);

/** Opens a form, and sends it as Discord would: every box, with these changed. */
export async function fill(member, card, label, changes) {
  const opened = await member.press(card, label);
  if (!opened.form) return opened;
  const boxes = Object.fromEntries(opened.form.fields.map(({ name, value }) => [name, value]));
  return member.submit(opened, { ...boxes, ...changes });
}
