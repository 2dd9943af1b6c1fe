import type { Readable } from "node:stream";
import { ReadableStream } from "node:stream/web";
import type { Part } from "../log/export-reader.ts";

/** `Readable.toWeb` would read far ahead of a slow reader. Node and the DOM each declare this one class. */
export const webStream = (source: Readable) => ReadableStream.from(source) as ReturnType<Part["stream"]>;
