// Stores videos and documents in parts, as plain bytes like photos, and reads them a few parts at a time.
import { read, readRecord, type Stores, write, writeQuietly } from "./database";
import type { FilePart } from "./records/attachments";
import type { LocalFile } from "./records/reports";
import { settled, startingWith } from "./requests";

/** Thrown when a file's bytes are asked for after it has been sent or deleted. */
export class FileGone extends Error {}

const partsAfter = (id: string, offset: number): IDBKeyRange => IDBKeyRange.bound([id, offset], [id, []], true);

/** Adds a part to an incoming file. It fails if that has been deleted, so that no part is ever left without an owner. */
export function addFilePart(part: FilePart): Promise<void> {
  return writeQuietly(async ({ incomingFiles, fileParts }) => {
    if (!(await settled(incomingFiles.getKey(part.fileID)))) throw new FileGone();
    fileParts.put(part);
  });
}

export async function* partsOf(id: string): AsyncGenerator<FilePart> {
  for (let offset = 0; ; ) {
    const part = await read(({ fileParts }) => settled(fileParts.get(partsAfter(id, offset))));
    if (!part) return;
    yield part;
    offset = part.end;
  }
}

/** The bytes from `start` up to `end`, which must not lie beyond the file's. */
export function readRange(id: string, start: number, end: number): Promise<Blob> {
  return read(async ({ fileParts }) => {
    const pieces: Uint8Array[] = [];
    for (let offset = start; offset < end; ) {
      const part = await settled(fileParts.get(partsAfter(id, offset)));
      if (!part) throw new FileGone();
      const partStart = part.end - part.bytes.byteLength;
      pieces.push(new Uint8Array(part.bytes).subarray(offset - partStart, end - partStart));
      offset = part.end;
    }
    return new Blob(pieces);
  });
}

/** The whole file. It is made of a Blob for each part, because the browser can move those out of memory. */
export async function readFile(
  { id, name, byteCount }: Pick<LocalFile, "id" | "name"> & Partial<LocalFile>,
  type: string,
): Promise<File> {
  const parts: Blob[] = [];
  for await (const { bytes } of partsOf(id)) parts.push(new Blob([bytes]));
  const file = new File(parts, name, { type });
  if (file.size !== (byteCount ?? file.size)) throw new FileGone();
  return file;
}

export const dropFileParts = (id: string, { fileParts }: Stores): void => fileParts.delete(startingWith(id));

/** Deletes a file with its parts, unless a report has taken it meanwhile. */
export async function dropIncomingFile(id: string): Promise<void> {
  if (!(await readRecord("incomingFiles", id))) return;
  await write(async (stores) => {
    if (await settled(stores.incomingFiles.getKey(id))) dropFileParts(id, stores);
    stores.incomingFiles.delete(id);
  });
}
