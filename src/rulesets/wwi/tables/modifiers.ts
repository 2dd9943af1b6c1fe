/** Columns shifted in favour of the side that has the modifier, and who may have it. */
export const MODIFIERS = `
modifier,shift,side,meaning
surprise,2,either,struck in the turn it declared war
observers,1,either,its air observers got through
artillery,1,either,strong artillery support
veterans,1,either,seasoned troops
tanks,1,attacker,tanks lead the assault
stormtroops,1,attacker,infiltration tactics
entrenched,2,defender,dug in behind wire
fortress,3,defender,permanent forts
river,1,defender,behind a river
mountains,2,defender,holding high ground
green,-1,either,untried troops
unsupplied,-2,either,cut off from supply
`;
