/** The percent of the defender's troops that the attacker loses. The ratio is still attacker to defender. */
export const LAND_DEFENDER = `
roll,1 to 4,1 to 3,1 to 2,1 to 1,3 to 2,2 to 1,3 to 1,4 to 1,5 to 1
1,6,6,6,5,5,5,5,4,4
2,9,8,8,7,7,7,6,6,6
3,11,11,10,9,9,8,8,8,7
4,14,13,12,11,11,10,10,9,9
5,15,14,13,12,12,11,11,10,10
6,17,16,15,14,13,13,12,12,11
7,18,17,16,15,14,14,13,13,12
8,21,20,18,17,16,16,15,14,13
9,23,22,20,19,18,17,17,16,15
10,27,26,24,22,21,20,20,19,17
`;
