/** Generates a version 4 UUID. `crypto.randomUUID` is missing on plain HTTP pages. */
export function randomUUID(): string {
  const random = (): number => (crypto.getRandomValues(new Uint8Array(1))[0] ?? 0) % 16;
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => random().toString(16));
}
