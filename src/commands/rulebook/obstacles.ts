import { obstacleTo } from "../../battles/rulebooks.ts";
import type { Game } from "../../campaign/game.ts";
import { sum } from "../../engine/arithmetic.ts";
import { type Catalogue, withRulebooks } from "../../engine/catalogue.ts";
import type { RulebookChange } from "../../engine/rulebook.ts";
import { listed } from "../../engine/words.ts";
import type { Call } from "../framework/command.ts";
import { overflowOf } from "../framework/room.ts";
import type { ServerSetup } from "../framework/server-setup.ts";

/** Why a rulebook cannot be added to the server as it stands, with what to do about it. */
export function obstacleToAdding(
  call: Call,
  game: Game,
  { catalogue, setup }: { catalogue: Catalogue; setup: ServerSetup },
  addition: RulebookChange,
): string | undefined {
  const obstacle = obstacleTo(addition, catalogue);
  if (obstacle) return obstacle;

  const after = withRulebooks(catalogue, [addition]);
  const others = setup.games.map(({ id }) => id).filter((id) => id !== addition.ruleset);
  const played = after.games.filter(({ id }) => id === addition.ruleset || others.includes(id));
  const overflow = overflowOf(call, after, played);
  if (!overflow) return undefined;

  const sizeOf = (ids: readonly string[]): number => sum(ids.map((id) => overflow.sizes.get(id) ?? 0));
  if (sizeOf(others) < overflow.excess) {
    return `${overflow.sentence} This rulebook is too long even by itself. Give it fewer actions, or shorter words of help.`;
  }
  const unplayed = others.filter((id) => !game.battles.some(({ ruleset }) => ruleset === id));
  const bySize = (ids: string[]): string[] => ids.toSorted((a, b) => sizeOf([b]) - sizeOf([a]));
  const candidates = [...bySize(unplayed), ...bySize(others.filter((id) => !unplayed.includes(id)))];
  const off = candidates.filter((_, index) => sizeOf(candidates.slice(0, index)) < overflow.excess);
  const kept = others.filter((id) => !off.includes(id));
  return [
    overflow.sentence,
    unplayed.length > 0
      ? `This server has never played ${listed(bySize(unplayed), "or")}.`
      : "This server has played all its games.",
    kept.length > 0
      ? `To turn off ${listed(off)}, use /setup rulesets rulesets:${kept.join(", ")} and then press Add.`
      : "Turn off all but the smallest with /setup rulesets, and shorten this rulebook's words of help.",
  ].join(" ");
}
