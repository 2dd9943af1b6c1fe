import type { Catalogue } from "../engine/catalogue.ts";
import type { Battle, Input } from "../engine/ruleset.ts";
import { requestInput } from "../reading/challenge.ts";
import type { LoggedAs } from "./entry.ts";
import { restoreBattle } from "./history.ts";

/** An entry that accepts or changes an open request. */
export type Response = LoggedAs<"accept" | "edit">;

/** A request as it stands after its responses. */
export interface Terms {
  request: LoggedAs<"request">;
  input: Input;
  /** The `seq` of the response that last changed the input, or 0. */
  revision: number;
  /** The acceptances that were given since the input last changed. */
  acceptances: { by: string; saw?: Input | undefined }[];
  editedBy: string[];
  latest: LoggedAs<"request"> | Response;
}

export function termsOf(request: LoggedAs<"request">): Terms {
  return { request, input: request.body.input, revision: 0, acceptances: [], editedBy: [], latest: request };
}

export function termsAfter(terms: Terms, response: Response): Terms {
  const { by, input } = response.body;
  const changed = { ...terms, latest: response, ...(input && { input, revision: response.seq }) };
  if (response.kind === "edit") return { ...changed, acceptances: [], editedBy: [...new Set([...terms.editedBy, by])] };
  return { ...changed, acceptances: [...(input ? [] : terms.acceptances), { by, saw: response.body.saw }] };
}

/** A challenge's battle has its sides' names, but cannot be played until its blanks are filled in. */
export function battleAsked({ request, input }: Pick<Terms, "request" | "input">, catalogue: Catalogue): Battle {
  return restoreBattle({ ...request.body, input }, catalogue, requestInput);
}
