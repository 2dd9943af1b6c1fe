import { codeDigits } from "../log/code.ts";
import { type Entry, entrySchema, readEntry } from "../log/entry.ts";
import { type Part, readExport } from "../log/export-reader.ts";

/** The `seq` of the request or proposal that an entry makes or answers. */
export function pendingOf(entry: Entry): number | undefined {
  if (entry.body === null) return undefined;
  const { kind, body } = readEntry(entry);
  if (kind === "request" || kind === "propose" || kind === "propose-void") return entry.seq;
  if (kind === "step") return body.start?.request?.seq;
  if (kind === "amend" || kind === "void") return body.proposal?.seq;
  return "of" in body ? body.of : undefined;
}

export const BOX_ENTRIES = 100;

const HEADINGS = {
  box: (entry: Entry) => Math.floor(entry.seq / BOX_ENTRIES),
  code: (entry: Entry) => codeDigits(entry.hash),
  battle: (entry: Entry) => entry.battle,
  kind: (entry: Entry) => entry.kind,
  pending: pendingOf,
};

/** Finds the entries of a checked export by one of the headings above, such as `shelf("battle", 12)`, in log order. */
export type Shelf = (heading: keyof typeof HEADINGS, ...values: unknown[]) => Promise<Entry[]>;

/** For a single look-up: it keeps nothing, and reads the export again. */
export function rereading(parts: readonly Part[]): Shelf {
  return async (heading, ...values) => {
    const found: Entry[] = [];
    for await (const line of readExport(parts)) {
      const entry = entrySchema.parse(line);
      if (values.includes(HEADINGS[heading](entry))) found.push(entry);
    }
    return found;
  };
}

/**
 * For many look-ups. Entries are stored by the hundred in blobs, which a browser may keep on disk, and a look-up opens
 * only the blobs that have a match.
 */
export function boxing(): { keep(entry: Entry): void; shelf: Shelf } {
  const boxes: { labels: Set<string>; blob: Blob }[] = [];
  let loose: Entry[] = [];

  const close = (): void => {
    const labels = loose.flatMap((entry) => Object.entries(HEADINGS).map(([heading, of]) => `${heading} ${of(entry)}`));
    boxes.push({ labels: new Set(labels), blob: new Blob([JSON.stringify(loose)]) });
    loose = [];
  };

  return {
    keep(entry) {
      if (loose.push(entry) === BOX_ENTRIES) close();
    },
    async shelf(heading, ...values) {
      if (loose.length > 0) close();
      const found: Entry[] = [];
      for (const { blob } of boxes.filter(({ labels }) => values.some((value) => labels.has(`${heading} ${value}`)))) {
        const entries: Entry[] = JSON.parse(await blob.text());
        found.push(...entries.filter((entry) => values.includes(HEADINGS[heading](entry))));
      }
      return found;
    },
  };
}
