// A page has no clock that is both safe from being set and running while the app is closed. So the app counts only the
// time that it runs, which is never more than has really passed.

import type { ServerTime } from "../../shared/api-types";
import { writeQuietly } from "../storage/database";
import type { Account, Settings } from "../storage/records/account";
import { settled } from "../storage/requests";
import { call } from "./server";

type Counted = Settings["serverTime"];

/** The token that this page counts from, and the page's uptime at which its count would have been 0. */
let origin: { token: string; uptime: number } | undefined;

export async function fetchServerTime(account: Account): Promise<void> {
  const { token } = await call<Partial<ServerTime>>(account.token, "GET", "/time");
  if (!token) return;
  origin = { token, uptime: performance.now() };
  await writeQuietly(async ({ settings }) => settings.put({ token, elapsed: 0 }, "serverTime"));
}

/** Returns a stored count, brought up to date. Each tab takes the highest count, so that none is added twice. */
export function countOn(stored: unknown): Counted | undefined {
  if (!stored) return undefined;
  const [{ token, elapsed }, now] = [stored as Counted, performance.now()];
  origin = { token, uptime: Math.min(now - elapsed, origin?.token === token ? origin.uptime : now) };
  return { token, elapsed: now - origin.uptime };
}

/** Starts counting, and saves the count whenever the app is put away. */
export function countTime(): void {
  const save = (): Promise<void> =>
    writeQuietly(async ({ settings }) => {
      const counted = countOn(await settled(settings.get("serverTime")));
      if (counted) settings.put(counted, "serverTime");
    }).catch(() => undefined);
  void save();
  document.addEventListener("visibilitychange", () => document.hidden && void save());
}
