import type { LocalPhoto } from "../storage/records/reports";
import { isJPEG, metadataOf, withMetadata } from "./jpeg-metadata";
import { scale } from "./scaling";

/** Shrinks a photo to `longSide` pixels. Returns the original if shrinking would lose metadata or save no space. */
export async function shrink(
  original: ArrayBuffer,
  longSide: number,
  method: LocalPhoto["method"],
): Promise<ArrayBuffer> {
  try {
    const bytes = new Uint8Array(original);
    // A taken photo's position and time are in its record. A picked one's are only in the file.
    if (method === "picked" && !isJPEG(bytes)) return original;
    const { jpeg, width, height, isReduced } = await scale(new Blob([original]), longSide, 0.85);
    if (!isReduced) return original;
    const shrunk = withMetadata(new Uint8Array(jpeg), isJPEG(bytes) ? metadataOf(bytes, width, height) : []);
    return shrunk.size < original.byteLength ? await shrunk.arrayBuffer() : original;
  } catch {
    return original;
  }
}
