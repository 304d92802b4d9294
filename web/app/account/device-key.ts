import { RequestError } from "../../shared/api";
import type { Device, DeviceEnrolment, SignedCapture } from "../../shared/api-types";
import { deviceName } from "../platform";
import { changeRecord, putRecord, readRecord } from "../storage/database";
import type { Account } from "../storage/records/account";
import { call } from "./server";

const algorithm = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };

const base64 = (bytes: ArrayBuffer): string => btoa(String.fromCharCode(...new Uint8Array(bytes)));

/**
 * Creates a signing key if the user has no valid one. Call it only at sign-in, so that replacing a revoked key needs
 * the password.
 */
export async function ensureKey(userID: string): Promise<void> {
  if ((await readRecord("deviceKeys", userID))?.revokedIn.length === 0) return;
  const pair = await crypto.subtle.generateKey(algorithm, false, ["sign"]);
  const publicKey = base64(await crypto.subtle.exportKey("spki", pair.publicKey));
  await putRecord("deviceKeys", { userID, privateKey: pair.privateKey, publicKey, revokedIn: [] });
}

/** Signs a text, such as a capture record. Without a usable key it returns it unsigned, so that nothing is lost. */
export async function sign(record: string, userID: string): Promise<SignedCapture> {
  try {
    const key = await readRecord("deviceKeys", userID);
    if (!key) return { record };
    const signature = await crypto.subtle.sign(algorithm, key.privateKey, new TextEncoder().encode(record));
    return { record, signature: base64(signature), public_key: key.publicKey };
  } catch {
    return { record };
  }
}

/** Whether a signature holds for the public key that comes with it. */
export async function verify({ record, signature = "", public_key = "" }: SignedCapture): Promise<boolean> {
  const bytesOf = (encoded: string): Uint8Array => Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0));
  const key = await crypto.subtle.importKey("spki", bytesOf(public_key), algorithm, false, ["verify"]);
  return crypto.subtle.verify(algorithm, key, bytesOf(signature), new TextEncoder().encode(record));
}

/**
 * Registers the key with a project. Safe to repeat. A refusal is ignored: the key's photos are then shown as
 * unrecognised.
 */
export async function enrol(
  publicKey: string,
  project: string,
  { token, user }: Pick<Account, "token" | "user">,
): Promise<void> {
  try {
    const body: DeviceEnrolment = { name: deviceName(), public_key: publicKey };
    const device = await call<Device>(token, "POST", `/projects/${project}/devices`, body);
    if (!device.revoked_at) return;
    await changeRecord("deviceKeys", user.id, (key) =>
      key?.publicKey === publicKey ? { ...key, revokedIn: [...new Set([...key.revokedIn, project])] } : key,
    );
  } catch (error) {
    if (!(error instanceof RequestError && error.isRefusal)) throw error;
  }
}
