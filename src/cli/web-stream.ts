import type { Readable } from "node:stream";
import type { Part } from "../log/export-reader.ts";

/** Node's own `Readable.toWeb` reads far ahead of a slow reader. */
export function webStream(source: Readable): ReturnType<Part["stream"]> {
  const chunks = source[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel() {
      source.destroy();
    },
  });
}
