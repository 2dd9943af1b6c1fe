/** Each ship's firepower by day and by night, and the damage that sinks it. */
export const SHIPS = `
class,day,night,hull
battleships,10,6,10
cruisers,3,3,3
destroyers,1,2,1
`;
