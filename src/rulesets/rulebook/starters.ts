import type { Starter } from "../../engine/rulebook.ts";

const OPPOSED = `rulebook 1: Border Wars
# A d20 each. Numbers, veterans and ground help.

input terrain: one of ground, default plains "Where it is fought"
input each veterans: yes or no "Seasoned troops"

table ground
| terrain | cover |
| plains  | 0     |
| forest  | 2     |
| hills   | 3     |

each bonus = min(5, floor(troops / enemy.troops)) + if(veterans, 2, 0)
attacker.score = d20 + attacker.bonus
defender.score = d20 + defender.bonus + lookup(ground, terrain)
if attacker.score > defender.score
  attacker wins
otherwise
  defender wins
end
winner loses d20% of winner.troops
loser loses (d20 + 20)% of loser.troops

table examples
| attacker    | defender    | dice         | winner   | defender loses |
| Kest: 1,000 | Yarrow: 800 | 12, 9, 10, 5 | attacker | 200            |
`;

const POOL = `rulebook 1: Fistful
# A die for every 200 troops, up to 20. Each hit costs the enemy 3%.

input each quality: number 2 to 6, default 5 "The lowest face that hits"

each pool = min(20, ceil(troops / 200))
each hits = count(dice(pool, 6) >= quality)
each loses (3 * enemy.hits)% of troops
if attacker.hits > defender.hits
  attacker wins
otherwise if attacker.hits < defender.hits
  defender wins
otherwise
  draw "Neither side gives way"
end
`;

const ODDS_TABLE = `rulebook 1: Hex and Counter
# The odds choose a column, each factor shifts it, and a d6 chooses the row.

input factors: any of shifts "Such as flank, river"

table shifts
| factor   | columns |
| flank    | 1       |
| surprise | 2       |
| river    | -1      |
| fort     | -2      |

table results
| roll | 1:2     | 1:1     | 2:1     | 3:1  |
| 1    | rout    | rout    | repulse | push |
| 2-3  | rout    | repulse | push    | push |
| 4-5  | repulse | push    | push    | break |
| 6    | push    | push    | break   | break |

table tolls
| result  | attackers | defenders |
| rout    | 40%       | 5%        |
| repulse | 15%       | 5%        |
| push    | 10%       | 15%       |
| break   | 5%        | 50%       |

odds = attacker.troops / defender.troops
result = lookup(results, d6, odds, sum(factors))
attacker loses lookup(tolls, result, "attackers") of attacker.troops
defender loses lookup(tolls, result, "defenders") of defender.troops
if result = "push" or result = "break"
  attacker wins
otherwise
  defender wins
end
`;

const ROUNDS = `rulebook 1: Press the Attack
# Up to five rounds. A side breaks once half of it is lost, and the attacker may pull back.

repeat 5 times
  each loses 3d6% of enemy.troops
  if defender.lost >= defender.start / 2
    attacker wins "The defence breaks"
    stop
  otherwise if attacker.lost >= attacker.start / 2
    defender wins "The attack breaks"
    stop
  otherwise if round < 5
    choice = ask attacker "Press on?": fight, retreat
    if choice = "retreat"
      defender wins "The attacker pulls back"
      stop
    end
  end
end
if defender.lost / defender.start > attacker.lost / attacker.start
  attacker wins "The field is won by nightfall"
otherwise
  defender wins "The line holds until nightfall"
end
`;

const UNITS = `rulebook 1: Combined Arms
# Type a force by kind, like Kest: 10 infantry, 4 tanks. The cheapest units fall first.

units army
table army
| kind      | attack | defence |
| infantry  | 1      | 2       |
| artillery | 2      | 2       |
| tanks     | 4      | 3       |

each power = units(number * if(attacking, attack, defence))
each fire = power * 2d6 / 40
each loses enemy.fire in order
if attacker.fire > defender.fire
  attacker wins
otherwise
  defender wins
end
`;

const KALRANIAN = `rulebook 1: Our Kalranian
# A d10, with a face more for each 20% of lead. Allies share their side's losses.

table bands
| lead | faces |
| 0%   | 0     |
| 20%  | 1     |
| 40%  | 2     |
| 60%  | 3     |

each edge = lookup(bands, troops / enemy.troops - 1)
needed = 6 - attacker.edge + defender.edge
if d10 >= needed
  attacker wins
otherwise
  defender wins
end
winner loses d50% of winner.troops
loser loses d100% of loser.troops
`;

export const STARTERS: readonly Starter[] = [
  { id: "opposed-d20", description: "A d20 each, with bonuses", text: OPPOSED },
  { id: "dice-pool", description: "A handful of dice each, counting hits", text: POOL },
  { id: "odds-table", description: "A table of odds, with column shifts", text: ODDS_TABLE },
  { id: "rounds", description: "Several rounds, with a button to retreat", text: ROUNDS },
  { id: "unit-types", description: "Infantry, artillery and tanks", text: UNITS },
  { id: "kalranian", description: "The built-in Kalranian game, to change", text: KALRANIAN },
];
