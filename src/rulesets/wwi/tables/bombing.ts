/** Points of economic damage for each modified roll. */
export const BOMBING = `
roll,damage
1,1
2,1
3,2
4,2
5,3
6,3
7,4
8,5
9,6
10,8
`;
