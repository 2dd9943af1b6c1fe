import { z } from "zod";
import type { Party } from "../engine/sides.ts";

const named = z.object({ name: z.string() });

/** Parties that their own field has read already. Each is passed on as it is, with whatever its game added. */
export const partyList: z.ZodType<Party[]> = z.array(z.custom<Party>((party) => named.safeParse(party).success));
