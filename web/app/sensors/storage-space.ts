import { Observable } from "../observable";
import { makeRoom } from "../storage/database";

/** The free space below which the user is warned: enough for a few dozen photos. */
export const comfortableBytes = 200_000_000;

export const space = new Observable<{ freeBytes?: number; isLow: boolean; isPersistent: boolean }>({
  isLow: false,
  isPersistent: false,
});

export async function estimateFreeBytes(): Promise<number | undefined> {
  const { quota, usage = 0 } = (await navigator.storage?.estimate?.().catch(() => undefined)) ?? {};
  return quota === undefined ? undefined : Math.max(quota - usage, 0);
}

export async function measureSpace(): Promise<void> {
  let freeBytes = await estimateFreeBytes();
  if ((freeBytes ?? comfortableBytes) < comfortableBytes && (await makeRoom())) freeBytes = await estimateFreeBytes();
  const isPersistent = (await navigator.storage?.persisted?.().catch(() => false)) ?? false;
  space.set({ freeBytes, isLow: (freeBytes ?? comfortableBytes) < comfortableBytes, isPersistent });
}

/** Asks the browser not to clear the outbox when the phone runs short of space. */
export async function askToPersist(): Promise<void> {
  await navigator.storage?.persist?.().catch(() => false);
  await measureSpace();
}
