import type { Starter } from "../../engine/rulebook.ts";

const OPPOSED = `rulebook 2: Border Wars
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

const POOL = `rulebook 2: Fistful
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

const ODDS_TABLE = `rulebook 2: Hex and Counter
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

const ROUNDS = `rulebook 2: Press the Attack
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

const UNITS = `rulebook 2: Combined Arms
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

const KALRANIAN = `rulebook 2: Our Kalranian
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

const REALMS = `rulebook 2: Realms
# A whole small game. Land pays gold, gold buys troops, and troops take land.
# A nation can pay for 20,000 troops, and 5,000 more for each place. For larger armies, change the upkeep line.

resource gold
price 1,000 troops: 10 gold
choice each tactic: one of steady, charge, default steady "A charge hits harder, and costs more"
keep income: number 0 to 100, default 0 "What the place pays on top of its 5 gold"

each score = d10 + 10 * troops / (troops + enemy.troops) + if(tactic = "charge", 2, 0)
if attacker.score > defender.score
  attacker wins
  plunder = floor(10% of defender.gold)
  defender loses plunder gold
  attacker gains plunder gold
otherwise
  defender wins
end
each loses if(tactic = "charge", 15%, 5%) of min(troops, enemy.troops)
loser loses 15% of min(loser.troops, winner.troops)

every turn
  nation gains 20 + places(5 + income) gold
  upkeep = ceil(nation.troops / 1000)
  if upkeep > nation.gold
    say "{nation} cannot pay its troops, and some desert"
    nation loses (10% of nation.troops) troops
  end
  nation loses upkeep gold
end

table examples
| nation                 | places | nation after           |
| 10,000 troops, 5 gold  | 4      | 10,000 troops, 35 gold |
| 50,000 troops          | 1      | 45,000 troops          |
`;

const MARSHALS = `rulebook 2: Marshals
# A whole small game, with generals who learn, morale that mends and walls that wear down.
# At war a nation can pay for 20,000 troops, and 5,000 more for each place. For larger armies, change the upkeep line.

resource gold
price 1,000 troops: 10 gold
choice assault: yes or no "Storm the walls now, at twice the cost"
keep each general: number 0 to 5, default 1 "Its general's skill"
keep each morale: number 0 to 12, default 9, recovers 1 "Its spirit"
keep walls: number 0 to 6, default 2 "How strong its walls are"
keep siege: number 0 to 8, default 0, recovers 1 "How far a siege has got"

cover = max(0, walls - siege - if(assault, 2, 0))
each score = 2d6 + general + morale / 2 + 12 * troops / (troops + enemy.troops)
if attacker.score > defender.score + cover
  attacker wins "{defender}'s line gives way"
  siege = 0
otherwise
  defender wins "The siege goes on"
  siege = siege + 2
end
attacker loses if(assault, 10%, 5%) of min(attacker.troops, defender.troops)
loser loses 2d6% of min(loser.troops, winner.troops)
winner.morale = winner.morale + 2
loser.morale = loser.morale - 3
if d6 > winner.general + 2
  say "{winner}'s general learns from the day"
  winner.general = winner.general + 1
end
if d12 = 1
  say "{loser}'s general is captured"
  loser.general = 0
end

every turn
  nation gains 20 + 5 * places gold
  upkeep = ceil(nation.troops / if(at_war, 1000, 2000))
  if upkeep > nation.gold
    say "{nation}'s troops go unpaid, and some desert"
    nation.morale = nation.morale - 3
    nation loses (10% of nation.troops) troops
  end
  nation loses upkeep gold
end

table examples
| attacker    | defender      | dice                   | winner   | siege after | attacker morale after |
| Kest: 5,000 | Yarrow: 5,000 | 4, 4, 3, 3, 1, 1, 1, 5 | defender | 2           | 6                     |
`;

export const STARTERS: readonly Starter[] = [
  { id: "opposed-d20", description: "A d20 each, with bonuses", text: OPPOSED },
  { id: "dice-pool", description: "A handful of dice each, counting hits", text: POOL },
  { id: "odds-table", description: "A table of odds, with column shifts", text: ODDS_TABLE },
  { id: "rounds", description: "Several rounds, with a button to retreat", text: ROUNDS },
  { id: "unit-types", description: "Infantry, artillery and tanks", text: UNITS },
  { id: "kalranian", description: "The built-in Kalranian game, to change", text: KALRANIAN },
  { id: "realms", description: "A whole game: land, income and recruiting", text: REALMS },
  { id: "marshals", description: "A whole game: generals, morale and sieges", text: MARSHALS },
];
