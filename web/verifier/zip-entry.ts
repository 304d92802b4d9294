// Unpacks one entry of a ZIP file.

import { crc32 } from "./crc32";
import { beyondThisPage, notWhole } from "./refusal";
import { type Slices, sliceBytes } from "./slices";
import { decodeName } from "./text";
import { type Entry, seeZip64 } from "./zip-directory";

declare const DecompressionStream: new (format: "deflate-raw") => TransformStream<Uint8Array, Uint8Array>;

/** WebCrypto hashes only whole buffers, so an entry must fit in memory. page.html states this limit. */
const maxBytes = 1_000_000_000;
/** A browser inflates each piece at once, to as much as a thousand times its size. */
const deflatedPieceBytes = 1 << 16;
const methods = { stored: 0, deflated: 8 };
const header = { signature: 0x04034b50, length: 30 };

export function canInflate(): boolean {
  try {
    return Boolean(new DecompressionStream("deflate-raw"));
  } catch {
    return false;
  }
}

/** Returns the entry's bytes, or undefined if it is damaged. `onRead` gets the position that the file is read to. */
export async function unpack(
  file: Slices,
  entry: Entry,
  onRead: (position: number) => void,
): Promise<Uint8Array | undefined> {
  const start = await findData(file, entry);
  if (start === undefined || entry.isEncrypted || start + entry.packedSize > file.size) return undefined;
  if (!Object.values(methods).includes(entry.method)) {
    throw beyondThisPage(`${entry.name} is compressed in a way that browsers cannot unpack.`);
  }
  if (entry.size > maxBytes) throw beyondThisPage(`${entry.name} is larger than 1 GB, which is this page's limit.`);

  const isDeflated = entry.method === methods.deflated;
  const [end, pieceBytes] = [start + entry.packedSize, isDeflated ? deflatedPieceBytes : sliceBytes];
  let position = start;
  let readFailure: unknown;
  const packed = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        if (position === end) return controller.close();
        const piece = await file.bytes(position, Math.min(pieceBytes, end - position)).catch((error) => {
          readFailure = error;
          throw error;
        });
        position += piece.length;
        onRead(position);
        controller.enqueue(piece);
      },
    },
    { highWaterMark: 0 },
  );
  const bytes = await collect(isDeflated ? packed.pipeThrough(new DecompressionStream("deflate-raw")) : packed, entry);
  // A disk that fails is no sign of tampering.
  if (readFailure) throw readFailure;
  return bytes;
}

/** Finds the end of the entry's header. Fails if that contradicts the directory: unpackers differ in which they trust. */
async function findData(file: Slices, entry: Entry): Promise<number | undefined> {
  const fixed = await file.fields(entry.headerOffset, header.length);
  if (fixed.number(0, 4) !== header.signature) throw notWhole();
  const name = await file.bytes(entry.headerOffset + header.length, fixed.number(26, 2));
  // Writers that stream leave these three open.
  const fits = (offset: number, value: number): boolean => [0, seeZip64, value].includes(fixed.number(offset, 4));
  const agrees =
    decodeName(name) === entry.storedName &&
    fixed.number(8, 2) === entry.method &&
    ((fixed.number(6, 2) & 1) === 1) === entry.isEncrypted &&
    fits(14, entry.crc) &&
    fits(18, entry.packedSize) &&
    fits(22, entry.size);
  return agrees ? entry.headerOffset + header.length + name.length + fixed.number(28, 2) : undefined;
}

/** Reads a stream to its end, unless it fails or is not of the entry's size and checksum. */
async function collect(stream: ReadableStream<Uint8Array>, entry: Entry): Promise<Uint8Array | undefined> {
  const [reader, bytes] = [stream.getReader(), new Uint8Array(entry.size)];
  let [filled, crc] = [0, 0];
  for (;;) {
    const next = await reader.read().catch(() => undefined);
    if (!next) return undefined;
    if (next.done) return filled === entry.size && crc === entry.crc ? bytes : undefined;
    if (filled + next.value.length > entry.size) {
      await reader.cancel().catch(() => undefined);
      return undefined;
    }
    bytes.set(next.value, filled);
    filled += next.value.length;
    crc = crc32(next.value, crc);
  }
}
