import { notWhole } from "./refusal";

export const sliceBytes = 1 << 20;

/** Reads parts of a file. It reads ahead, because a browser takes as long over a small slice as over a large one. */
export class Slices {
  private start = 0;
  private held = new Uint8Array();

  constructor(
    private readonly file: Blob,
    private readonly signal: AbortSignal,
  ) {}

  get size(): number {
    return this.file.size;
  }

  async bytes(offset: number, length: number): Promise<Uint8Array> {
    if (this.signal.aborted) throw new Error("Another file was chosen");
    if (offset < 0 || offset + length > this.size) throw notWhole();
    if (offset < this.start || offset + length > this.start + this.held.length) {
      this.held = new Uint8Array(await this.file.slice(offset, offset + Math.max(length, sliceBytes)).arrayBuffer());
      this.start = offset;
    }
    return this.held.subarray(offset - this.start, offset - this.start + length);
  }

  async fields(offset: number, length: number): Promise<Fields> {
    return new Fields(await this.bytes(offset, length));
  }
}

/** The little-endian numbers in a ZIP record. */
export class Fields {
  constructor(readonly bytes: Uint8Array) {}

  number(offset: number, width: 1 | 2 | 4 | 8): number {
    if (offset + width > this.bytes.length) throw notWhole();
    return this.bytes.subarray(offset, offset + width).reduceRight((sum, byte) => sum * 256 + byte, 0);
  }
}
