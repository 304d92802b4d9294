// Takes a video or a document into the phone's storage.
import { randomUUID } from "../../shared/uuid";
import { measureSpace } from "../sensors/storage-space";
import { putRecord } from "../storage/database";
import { addFilePart, dropIncomingFile, partsOf } from "../storage/file-parts";
import { SHA256 } from "./sha256";

const partBytes = 2 * 1024 * 1024;

/** Runs work on incoming files in one tab at a time, so that none is taken for abandoned while it is being written. */
export const withIncomingFiles = <Value>(work: () => Promise<Value>): Promise<Value> =>
  navigator.locks ? navigator.locks.request("trigpoint-incoming", work) : work();

export interface Measured {
  id: string;
  sha256: string;
  byteCount: number;
  seconds?: number;
}

/** Hashes a file as it is stored, which is what will be sent. */
export async function measure(id: string): Promise<Measured> {
  const hash = new SHA256();
  let last: Pick<Measured, "byteCount" | "seconds"> = { byteCount: 0 };
  for await (const { bytes, end, seconds } of partsOf(id)) {
    hash.add(new Uint8Array(bytes));
    last = { byteCount: end, seconds };
  }
  return { id, sha256: hash.finish(), ...last };
}

/** Copies a picked file. The copy is deleted again unless `adopt` gives it to a report. */
export function copyIn(file: File, userID: string, adopt: (copy: Measured) => Promise<unknown>): Promise<void> {
  return withIncomingFiles(async () => {
    const id = randomUUID();
    try {
      await putRecord("incomingFiles", { id, userID });
      for (let start = 0; start < file.size; start += partBytes) {
        const bytes = await file.slice(start, start + partBytes).arrayBuffer();
        await addFilePart({ fileID: id, end: start + bytes.byteLength, bytes });
      }
      await adopt(await measure(id));
    } finally {
      await dropIncomingFile(id);
      void measureSpace();
    }
  });
}
