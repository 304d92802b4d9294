// Lists a ZIP file by its central directory, as libarchive does for `trigpoint verify`.

import { crc32 } from "./crc32";
import { notWhole } from "./refusal";
import { Fields, type Slices } from "./slices";
import { decodeName } from "./text";

export interface Entry {
  name: string;
  /** The name as it is stored, which the entry's own header repeats. */
  storedName: string;
  kind: "file" | "folder" | "other";
  method: number;
  isEncrypted: boolean;
  crc: number;
  size: number;
  packedSize: number;
  headerOffset: number;
}

/** What a 32-bit field holds when its value is in a ZIP64 field. */
export const seeZip64 = 0xffffffff;

const signatures = { entry: 0x02014b50, end: 0x06054b50, end64: 0x06064b50, locator: 0x07064b50 };
const lengths = { entry: 46, end: 22, end64: 56, locator: 20, comment: 0xffff };
const extraIds = { zip64: 0x0001, unicodeName: 0x7075 };
const systems = { dos: 0, unix: 3 };

/** Returns every entry but empty folders, in the order in which they lie in the file. */
export async function listEntries(file: Slices): Promise<Entry[]> {
  const { start, end, shift } = await findDirectory(file);
  const entries: Entry[] = [];
  for (let offset = start; offset < end; ) {
    const fixed = await file.fields(offset, lengths.entry);
    if (fixed.number(0, 4) !== signatures.entry) throw notWhole();
    const [nameLength, extraLength] = [fixed.number(28, 2), fixed.number(30, 2)];
    const rest = await file.bytes(offset + lengths.entry, nameLength + extraLength);
    const entry = parseEntry(fixed, rest.subarray(0, nameLength), new Fields(rest.subarray(nameLength)));
    // `unzip` extracts a "folder" that has content as a file, so such an entry must not go unseen.
    if (entry.kind !== "folder" || entry.size > 0) entries.push({ ...entry, headerOffset: entry.headerOffset + shift });
    offset += lengths.entry + rest.length + fixed.number(32, 2);
  }
  return entries.sort((one, other) => one.headerOffset - other.headerOffset);
}

/** Finds the directory. `shift` is the length of anything that was put before the archive. */
async function findDirectory(file: Slices): Promise<{ start: number; end: number; shift: number }> {
  const tailStart = Math.max(0, file.size - lengths.comment - lengths.end - lengths.locator);
  const tail = await file.fields(tailStart, file.size - tailStart);
  let at = tail.bytes.length - lengths.end;
  while (at >= 0 && tail.number(at, 4) !== signatures.end) at--;
  if (at < 0) throw notWhole();

  let [end, length, claimedStart] = [tailStart + at, tail.number(at + 12, 4), tail.number(at + 16, 4)];
  if (at >= lengths.locator && tail.number(at - lengths.locator, 4) === signatures.locator) {
    end = tail.number(at - lengths.locator + 8, 8);
    const record = await file.fields(end, lengths.end64);
    if (record.number(0, 4) !== signatures.end64) throw notWhole();
    [length, claimedStart] = [record.number(40, 8), record.number(48, 8)];
  }
  const shift = end - length - claimedStart;
  // An empty directory before the end of a larger file would hide all that the file holds.
  if (shift < 0 || (length === 0 && end > 0)) throw notWhole();
  return { start: end - length, end, shift };
}

function parseEntry(fixed: Fields, nameBytes: Uint8Array, extras: Fields): Entry {
  const zip64 = findExtra(extras, extraIds.zip64);
  let used = 0;
  const wide = (offset: number): number => {
    const value = fixed.number(offset, 4);
    return value === seeZip64 && zip64 ? zip64.number(8 * used++, 8) : value;
  };
  const [size, packedSize, headerOffset] = [wide(24), wide(20), wide(42)];
  const [system, storedName] = [fixed.number(5, 1), decodeName(nameBytes)];
  let name = unicodeName(extras, nameBytes) ?? storedName;
  // Some Windows programs separate folders with backslashes.
  if (system === systems.dos && !name.includes("/")) name = name.replaceAll("\\", "/");
  const kind = name.endsWith("/") ? "folder" : kindOf(system, fixed.number(38, 4));
  if (kind === "folder" && !name.endsWith("/")) name += "/";
  const [isEncrypted, method, crc] = [(fixed.number(8, 2) & 1) === 1, fixed.number(10, 2), fixed.number(16, 4)];
  return { name, storedName, kind, method, isEncrypted, crc, size, packedSize, headerOffset };
}

function kindOf(system: number, attributes: number): Entry["kind"] {
  if (system === systems.dos) return attributes & 0x10 ? "folder" : "file";
  const type = system === systems.unix ? (attributes >>> 16) & 0o170000 : 0;
  if (type === 0o040000) return "folder";
  return type === 0 || type === 0o100000 ? "file" : "other";
}

/** The name in Info-ZIP's extra field, which unpackers prefer while its checksum fits the stored name. */
function unicodeName(extras: Fields, nameBytes: Uint8Array): string | undefined {
  const field = findExtra(extras, extraIds.unicodeName);
  if (!field || field.bytes.length <= 5 || field.number(1, 4) !== crc32(nameBytes)) return undefined;
  return decodeName(field.bytes.subarray(5));
}

function findExtra(extras: Fields, id: number): Fields | undefined {
  for (let at = 0; at + 4 <= extras.bytes.length; at += 4 + extras.number(at + 2, 2)) {
    if (extras.number(at, 2) === id)
      return new Fields(extras.bytes.subarray(at + 4, at + 4 + extras.number(at + 2, 2)));
  }
  return undefined;
}
