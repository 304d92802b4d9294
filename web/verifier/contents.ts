// Reads a bundle once. It follows BundleContents.swift: change them together.

import { sha256 } from "./cryptography";
import { layout } from "./layout";
import { Slices } from "./slices";
import { listEntries } from "./zip-directory";
import { unpack } from "./zip-entry";

export interface BundleFile {
  /** Undefined for a file that cannot be unpacked or that occurs twice. */
  hash?: string;
  /** Kept only of the few files that verification reads. */
  bytes?: Uint8Array;
}

export type Contents = Map<string, BundleFile>;

const smallFiles = [".sig", ".der", layout.photo.record, layout.photo.facts, layout.description];
const maxSmallBytes = 1 << 17;

export async function readContents(
  bundle: Blob,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Contents> {
  const file = new Slices(bundle, signal);
  const contents: Contents = new Map();
  for (const entry of await listEntries(file)) {
    const bytes = await unpack(file, entry, (position) => onProgress(position / file.size));
    const isWhole = bytes && entry.kind === "file" && !contents.has(entry.name);
    const hash = isWhole ? await sha256(bytes) : undefined;
    contents.set(entry.name, { hash, bytes: partToKeep(entry.name, bytes ?? new Uint8Array()) });
  }
  return withoutWrappingFolder(contents);
}

function partToKeep(name: string, bytes: Uint8Array): Uint8Array | undefined {
  if (name.endsWith(layout.manifest)) return bytes;
  return smallFiles.some((ending) => name.endsWith(ending)) ? bytes.slice(0, maxSmallBytes) : undefined;
}

/** Strips a top-level folder from the names. People who unpack a bundle and zip it again often include one. */
function withoutWrappingFolder(contents: Contents): Contents {
  const [manifest, another] = [...contents.keys()].filter((name) => name.endsWith(`/${layout.manifest}`));
  if (contents.has(layout.manifest) || !manifest || another) return contents;
  const folder = manifest.slice(0, -layout.manifest.length);
  const inner: Contents = new Map();
  for (const [outerName, file] of contents) {
    const name = outerName.startsWith(folder) ? outerName.slice(folder.length) : `../${outerName}`;
    inner.set(name, inner.has(name) ? { bytes: file.bytes } : file);
  }
  return inner;
}
