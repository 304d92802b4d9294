// The checks that need nobody's help. Each throws or returns a result.
import { sign, verify } from "../account/device-key";
import { sha256Of } from "../digest";
import { measureSpace, space } from "../sensors/storage-space";
import { readRecord, writeQuietly } from "../storage/database";
import type { Account } from "../storage/records/account";
import type { Result } from "./progress";

/** Stores as many bytes as a large photo has, reads them back and deletes them. */
export async function checkStorage(): Promise<Result> {
  const key = "phone-check";
  const bytes = new Uint8Array(5_000_000).map(() => Math.random() * 256).buffer;
  const start = performance.now();
  try {
    await writeQuietly(async ({ photos }) => photos.put(bytes, key));
    const took = Math.round(performance.now() - start);
    const isWhole =
      (await sha256Of((await readRecord("photos", key)) ?? new ArrayBuffer(0))) === (await sha256Of(bytes));
    await measureSpace();
    const { freeBytes, isLow, isPersistent } = space.get();
    const detail = [
      isWhole ? `5 MB stored in ${took} ms` : "5 MB came back changed",
      freeBytes === undefined ? "free space unknown" : `${Math.round(freeBytes / 1e6)} MB free`,
      isPersistent ? "persistent" : "not persistent",
    ];
    return { verdict: isWhole && !isLow ? "passed" : "failed", detail: detail.join(", ") };
  } finally {
    await writeQuietly(async ({ photos }) => photos.delete(key));
  }
}

/** Signs a text with the key that signs photos, and verifies it. */
export async function checkSigning({ user }: Account): Promise<Result> {
  const signed = await sign("Check this phone", user.id);
  if (!signed.signature) return { verdict: "failed", detail: "no usable key" };
  return (await verify(signed)) ? { verdict: "passed" } : { verdict: "failed", detail: "not verified" };
}
