// The lines that begin with `resource` and `price`.
import { oneLine, quoted } from "../../../engine/words.ts";
import type { Line } from "../mistake.ts";
import { decimalOf, type Exact } from "../run/exact.ts";
import type { Tokens } from "./tokens.ts";

export interface Quantity {
  count: Exact;
  kind: string;
}

export interface PriceLine {
  line: Line;
  lot: Quantity;
  costs: Quantity[];
}

const EXAMPLE = "price 1,000 troops: 4 gold, 1 food";
const QUANTITY = /^(?:((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)([km]\b)? ?)?(\p{L}[^,;:]*)$/iu;
const BETWEEN_COSTS = /(?<!\d),|,(?!\d{3}(?!\d))|[+;]| and (?=\d)/i;

/** Their names, as the ledger holds them. */
export function readResources(tokens: Tokens): string[] {
  const names = tokens.rest().split(",");
  if (names.every((name) => /^\s*\p{L}[\p{L}\p{M}_ ]{0,39}$/u.test(name))) {
    return names.map((name) => oneLine(name.replaceAll("_", " ")).normalize("NFC").toLowerCase());
  }
  throw tokens.wrong(
    "A resource has only a name, of up to 40 letters, like: resource gold. /nation add says how much a nation has.",
  );
}

export function readPrice(tokens: Tokens): PriceLine {
  const [lot = "", costs, more] = tokens.rest().split(":");
  if (!costs || more !== undefined)
    throw tokens.wrong(`Write what is sold, a colon and what it costs, like: ${EXAMPLE}`);
  const read = (typed: string): Quantity => {
    const [, count = "1", scale, kind] = QUANTITY.exec(oneLine(typed)) ?? [];
    if (!kind) throw tokens.wrong(`${quoted(typed)} needs a number and then a kind, like: ${EXAMPLE}`);
    const exponent = scale ? (scale.toLowerCase() === "k" ? "e3" : "e6") : "";
    return { count: decimalOf(count.replaceAll(",", "") + exponent), kind };
  };
  return { line: tokens.line, lot: read(lot), costs: costs.split(BETWEEN_COSTS).map(read) };
}
