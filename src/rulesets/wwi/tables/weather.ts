/** Each weather's percent chance, and what it does to each action: a shift, or "no" where it forbids it. */
export const WEATHER = `
weather,chance,land,gas,search,naval,air,bombing
clear,40,0,yes,0,0,0,0
overcast,20,0,yes,-5,0,-1,-1
rain,15,-1,yes,-5,-1,-2,-2
fog,10,1,yes,-15,-2,no,no
snow,5,-2,no,-10,-1,no,-3
storm,10,-3,no,no,no,no,no
`;
