// SHA-256 (FIPS 180-4) of bytes that come in pieces. WebCrypto hashes only what is in memory as a whole.

const blockBytes = 64;

const primes: number[] = [];
for (let number = 2; primes.length < 64; number += 1) if (primes.every((prime) => number % prime)) primes.push(number);

/** The standard's constants are the first 32 bits of the fractions of the primes' roots. */
const fractionsOf = (root: (prime: number) => number): Int32Array =>
  Int32Array.from(primes, (prime) => Math.floor((root(prime) % 1) * 2 ** 32));
const [initial, constants] = [fractionsOf(Math.sqrt).slice(0, 8), fractionsOf(Math.cbrt)];

const rotated = (word: number, bits: number): number => (word >>> bits) | (word << (32 - bits));
const at = (words: Int32Array, index: number): number => words[index] ?? 0;

export class SHA256 {
  private readonly state = initial.slice();
  private readonly schedule = new Int32Array(64);
  /** The bytes after the last whole block. */
  private rest = new Uint8Array(0);
  private byteCount = 0;

  add(piece: Uint8Array): void {
    this.byteCount += piece.length;
    const bytes = new Uint8Array(this.rest.length + piece.length);
    bytes.set(this.rest);
    bytes.set(piece, this.rest.length);
    const view = new DataView(bytes.buffer);
    let offset = 0;
    for (; offset + blockBytes <= bytes.length; offset += blockBytes) this.compress(view, offset);
    this.rest = bytes.slice(offset);
  }

  /** Returns the hash in hexadecimal. Nothing can be added afterwards. */
  finish(): string {
    const padding = new Uint8Array((this.rest.length < blockBytes - 8 ? 1 : 2) * blockBytes - this.rest.length);
    const view = new DataView(padding.buffer);
    view.setUint8(0, 0x80);
    view.setUint32(padding.length - 8, Math.floor(this.byteCount / 2 ** 29));
    view.setUint32(padding.length - 4, this.byteCount * 8);
    this.add(padding);
    return Array.from(this.state, (word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
  }

  private compress(bytes: DataView, offset: number): void {
    const [state, schedule] = [this.state, this.schedule];
    for (let round = 0; round < 16; round += 1) schedule[round] = bytes.getInt32(offset + round * 4);
    for (let round = 16; round < 64; round += 1) {
      const early = at(schedule, round - 15);
      const late = at(schedule, round - 2);
      schedule[round] =
        at(schedule, round - 16) +
        (rotated(early, 7) ^ rotated(early, 18) ^ (early >>> 3)) +
        at(schedule, round - 7) +
        (rotated(late, 17) ^ rotated(late, 19) ^ (late >>> 10));
    }
    let { 0: a = 0, 1: b = 0, 2: c = 0, 3: d = 0, 4: e = 0, 5: f = 0, 6: g = 0, 7: h = 0 } = state;
    for (let round = 0; round < 64; round += 1) {
      const mixed = (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)) + ((e & f) ^ (~e & g));
      const first = (h + mixed + at(constants, round) + at(schedule, round)) | 0;
      const second = ((rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)) + ((a & b) ^ (a & c) ^ (b & c))) | 0;
      h = g;
      g = f;
      f = e;
      e = (d + first) | 0;
      d = c;
      c = b;
      b = a;
      a = (first + second) | 0;
    }
    const sums = [a, b, c, d, e, f, g, h];
    for (let index = 0; index < 8; index += 1) state[index] = at(state, index) + (sums[index] ?? 0);
  }
}
