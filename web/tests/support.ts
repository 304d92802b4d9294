import { readFileSync } from "node:fs";

/** Reads a 16 × 16 test photo. Those named `located` are at 47.25° N, 11.125° E, and the JPEG has orientation 6. */
export const photo = (name: string): Uint8Array => new Uint8Array(readFileSync(`web/tests/photos/${name}`));

/** Replaces a global for the rest of the test file, which has a process of its own. */
export function stubGlobal(name: string, value: unknown): void {
  Object.defineProperty(globalThis, name, { value, configurable: true });
}
