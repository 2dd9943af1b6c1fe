import { sum } from "../engine/arithmetic.ts";
import { type Battle, type Outcome, partiesOf } from "../engine/ruleset.ts";
import { type BySide, nameOf, type Party, SIDES, type Side, troopsOf } from "../engine/sides.ts";
import type { Report } from "../engine/table.ts";
import { capitalised, counted, grouped } from "../engine/words.ts";
import { type Line, mention, type Section } from "./message.ts";

/** A side with more nations than this is summarised, and listed in full in the attached trail. */
export const NATIONS_SHOWN = 6;

const HEADINGS: BySide<string> = { attacker: "⚔️ Attacker", defender: "🛡️ Defender" };

export function firstFew(lines: Line[], most: number): Line[] {
  return lines.length <= most ? lines : [...lines.slice(0, most - 1), `… and ${grouped(lines.length - most + 1)} more`];
}

export function sideSections(battle: Battle, most: number, extra: Report["sides"] = {}): Section[] {
  const parties = partiesOf(battle);
  const opposed = parties.attacker.length > 0 && parties.defender.length > 0;
  return SIDES.filter((side) => parties[side].length > 0).map((side) => {
    const allies = parties[side];
    const total: Line[] =
      allies.length > 1 ? [[{ strong: grouped(troopsOf(allies)) }, ` from ${counted(allies.length, "nation")}`]] : [];
    const lines = [...firstFew(allies.map(partyLine), most), ...total, ...(extra[side] ?? [])];
    return { title: opposed ? HEADINGS[side] : "Force", lines, narrow: opposed };
  });
}

function partyLine({ name, player, troops }: Party): Line {
  const playedBy = player && name !== mention(player) ? ` (${mention(player)})` : "";
  return [{ strong: name }, playedBy, troops === undefined ? "" : ` · ${grouped(troops)}`];
}

export function lossSections(
  battle: Battle,
  outcome: Outcome | null,
  most: number,
  extra: Report["losses"] = {},
): Section[] {
  const parties = partiesOf(battle);
  const toll = (lost: number, troops: number): Line => [
    { strong: `−${grouped(lost)}` },
    ` · ${grouped(troops - lost)} left`,
  ];

  const linesOf = (side: Side): Line[] => {
    const losses = outcome?.losses?.[side];
    if (!losses) return [];
    const troops = troopsOf(parties[side]);
    const total = sum(losses) === 0 ? `None · ${grouped(troops)} left` : toll(sum(losses), troops);
    if (losses.length === 1 || sum(losses) === 0) return [total];
    const shares = parties[side].map(({ name, troops = 0 }, index): Line => {
      const lost = losses[index] ?? 0;
      return `${name}: −${grouped(lost)} · ${grouped(troops - lost)} left`;
    });
    return [total, ...firstFew(shares, most)];
  };

  return SIDES.map((side) => ({
    title: `${capitalised(side)}'s losses`,
    lines: [...linesOf(side), ...(extra[side] ?? [])],
    narrow: true,
  }));
}

/** "Terra Voltera v Candensia" */
export function matchup(names: BySide<string[]>): string {
  return SIDES.map((side) => nameOf(names[side].map((name) => ({ name }))))
    .filter((name) => name !== "")
    .join(" v ");
}
