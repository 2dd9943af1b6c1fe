import { hash } from "node:crypto";
import { vi } from "vitest";

/** The secrets decide the dice, so a test that must play the same way each time seeds them. Gives the way to undo it. */
export function seedSecrets(): () => void {
  let drawn = 0;
  const spy = vi.spyOn(crypto, "getRandomValues").mockImplementation((bytes: Uint8Array) => {
    bytes.set(hash("sha256", String(drawn++), "buffer").subarray(0, bytes.length));
    return bytes;
  });
  return () => spy.mockRestore();
}
