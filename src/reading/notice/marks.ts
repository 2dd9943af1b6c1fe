// What one stage has understood is replaced by a mark, so that no later stage reads its words or digits again.

/** The first of 65,534 characters for private use. */
const FIRST = 0xf0000;

/** Unicode keeps these two for a program's own use. */
const SIGNS = { name: "\ufdd0", term: "\ufdd1" };

export interface Marks<T> {
  /** Gives the mark that stands for the value. */
  hide(value: T): string;
  /** The values of the marks in a text, in order. */
  found(text: string): T[];
  replace(text: string, shown: (value: T) => string): string;
}

export const TERM_MARK: string = `${SIGNS.term}.`;

export function withoutSigns(text: string): string {
  return text.replace(/[\ufdd0\ufdd1]/g, "");
}

export function marks<T>(kind: keyof typeof SIGNS): Marks<T> {
  // A name's mark begins with a capital, as a name does.
  const sign = kind === "name" ? `X${SIGNS.name}` : SIGNS.term;
  const pattern = new RegExp(`${sign}.`, "gu");
  const values = new Map<string, T>();
  return {
    hide(value) {
      const mark = sign + String.fromCodePoint(FIRST + values.size);
      values.set(mark, value);
      return mark;
    },
    found: (text) => (text.match(pattern) ?? []).flatMap((mark) => values.get(mark) ?? []),
    replace: (text, shown) =>
      text.replace(pattern, (mark) => {
        const value = values.get(mark);
        return value === undefined ? "" : shown(value);
      }),
  };
}
