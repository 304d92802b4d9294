// Judges a bundle's contents. It follows Verification.swift: change them together.

import type { Contents } from "./contents";
import { parseKey, sha256, verifies } from "./cryptography";
import { layout } from "./layout";
import { Refusal } from "./refusal";
import { decodeName } from "./text";

export interface Fault {
  file: string;
  kind: "altered" | "removed" | "added";
}

const signatures = ["valid", "unrecognised", "revoked", "unsigned", "invalid"] as const;
export type Signature = (typeof signatures)[number];

export interface Photo {
  file: string;
  signature: Signature;
}

export interface Verification {
  /** The SHA-256 of the public key in the bundle, if it has one. */
  fingerprint?: string;
  /** Whether that key signed the manifest. */
  isSealed: boolean;
  isIntact: boolean;
  fileCount: number;
  faults: Fault[];
  photos: Photo[];
  /** How many RFC 3161 tokens there are. They are hashed like any file, and not read. */
  timestampCount: number;
}

export async function verify(contents: Contents): Promise<Verification> {
  const manifest = contents.get(layout.manifest)?.bytes;
  if (!manifest) throw new Refusal(`It has no ${layout.manifest}: that was removed, or it is no evidence bundle.`);
  const keyBytes = contents.get(layout.serverKey)?.bytes;
  const key = await parseKey(keyBytes);
  const fingerprint = key && keyBytes && (await sha256(keyBytes));
  const isSealed = await verifies(key, contents.get(layout.manifestSignature)?.bytes, manifest);
  const listed = parseManifest(manifest);
  const faults = findFaults(contents, listed);
  if (isSealed && faults.length === 0 && jsonValue(contents, layout.description, "version") !== layout.version) {
    throw new Refusal("It is of a later format. Check it with this page from a newer Trigpoint.");
  }

  const names = [...contents.keys()].sort();
  const photos: Photo[] = [];
  for (const file of names) {
    const folder = layout.original.exec(file)?.[1];
    if (folder) photos.push({ file, signature: await checkPhoto(contents, folder, file) });
  }
  const isIntact = isSealed && faults.length === 0 && photos.every(({ signature }) => signature !== "invalid");
  const timestampCount = names.filter((name) => layout.timestampToken.test(name)).length;
  return { fingerprint, isSealed, isIntact, fileCount: listed.size, faults, photos, timestampCount };
}

/** Each listed file's hash by its name. It goes line by line, because a manifest may be longer than any string. */
function parseManifest(manifest: Uint8Array): Map<string, string> {
  const listed = new Map<string, string>();
  for (let start = 0; start < manifest.length; ) {
    const newline = manifest.indexOf(0x0a, start);
    const line = manifest.subarray(start, newline < 0 ? undefined : newline);
    start += line.length + 1;
    if (line.length === 0) continue;
    const [hash, name] = [String.fromCharCode(...line.subarray(0, 64)), decodeName(line.subarray(66))];
    if (/^[0-9a-f]{64}$/.test(hash)) listed.set(name, hash);
    else listed.delete(name);
  }
  return listed;
}

function findFaults(contents: Contents, listed: Map<string, string>): Fault[] {
  const seal = [layout.manifest, layout.manifestSignature, layout.serverKey];
  return [...new Set([...contents.keys(), ...listed.keys(), ...seal])].sort().flatMap((file): Fault[] => {
    const found = contents.get(file);
    if (!found) return [{ file, kind: "removed" }];
    if (seal.includes(file)) return found.hash ? [] : [{ file, kind: "altered" }];
    if (!listed.has(file)) return [{ file, kind: "added" }];
    return found.hash === listed.get(file) ? [] : [{ file, kind: "altered" }];
  });
}

async function checkPhoto(contents: Contents, folder: string, original: string): Promise<Signature> {
  const bytesOf = (name: string): Uint8Array | undefined => contents.get(folder + name)?.bytes;
  const status = jsonValue(contents, folder + layout.photo.facts, "signature", "status");
  const onArrival = signatures.find((known) => known === status);
  const signature = bytesOf(layout.photo.signature);
  if (!signature) return (onArrival ?? "unsigned") === "unsigned" ? "unsigned" : "invalid";

  const key = await parseKey(bytesOf(layout.photo.deviceKey));
  const isSigned = await verifies(key, signature, bytesOf(layout.photo.record) ?? new Uint8Array());
  const hash = contents.get(original)?.hash;
  const namesThePhoto = hash !== undefined && hash === jsonValue(contents, folder + layout.photo.record, "sha256");
  return isSigned && namesThePhoto ? (onArrival ?? "unrecognised") : "invalid";
}

/** The value under the keys in a JSON file, or undefined if there is none or the file is no JSON. */
function jsonValue(contents: Contents, file: string, ...keys: string[]): unknown {
  try {
    return keys.reduce((value, key) => value[key], JSON.parse(new TextDecoder().decode(contents.get(file)?.bytes)));
  } catch {
    return undefined;
  }
}
