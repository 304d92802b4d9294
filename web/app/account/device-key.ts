import { RequestError } from "../../shared/api";
import type { Device, DeviceEnrolment, SignedCapture } from "../../shared/api-types";
import { deviceName } from "../platform";
import { changeRecord, putRecord, readRecord } from "../storage/database";
import type { Account } from "../storage/records";
import { call } from "./server";

const algorithm = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };

const base64 = (bytes: ArrayBuffer): string => btoa(String.fromCharCode(...new Uint8Array(bytes)));

/** Call it at a sign-in only: replacing a revoked key must take the user's password. */
export async function ensureKey(userID: string): Promise<void> {
  if ((await readRecord("deviceKeys", userID))?.revokedIn.length === 0) return;
  const pair = await crypto.subtle.generateKey(algorithm, false, ["sign"]);
  const publicKey = base64(await crypto.subtle.exportKey("spki", pair.publicKey));
  await putRecord("deviceKeys", { userID, privateKey: pair.privateKey, publicKey, revokedIn: [] });
}

/** Without a usable key the record goes unsigned: a photo is never lost for want of a signature. */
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

/** Safe to repeat. A key that the server will not take is no error: its photos are kept, and shown as unrecognised. */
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
