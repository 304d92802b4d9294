import { Observable } from "../observable";

/** The free space below which the user is warned: enough for a few dozen photos. */
const comfortableBytes = 200_000_000;

export const space = new Observable<{ freeBytes?: number; isLow: boolean; isPersistent: boolean }>({
  isLow: false,
  isPersistent: false,
});

export async function measureSpace(): Promise<void> {
  const { quota, usage = 0 } = (await navigator.storage?.estimate?.().catch(() => undefined)) ?? {};
  const freeBytes = quota === undefined ? undefined : Math.max(quota - usage, 0);
  const isPersistent = (await navigator.storage?.persisted?.().catch(() => false)) ?? false;
  space.set({ freeBytes, isLow: (freeBytes ?? comfortableBytes) < comfortableBytes, isPersistent });
}

/** Asks the browser not to clear the outbox when the phone runs short of space. */
export async function askToPersist(): Promise<void> {
  await navigator.storage?.persist?.().catch(() => false);
  await measureSpace();
}
