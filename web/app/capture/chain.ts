import { countOn } from "../account/server-time";
import { sha256Of } from "../digest";
import { read, readRecord, writeQuietly } from "../storage/database";
import type { ChainState } from "../storage/records/attachments";
import { settled } from "../storage/requests";

/** A photo that is stored later than this, as after a full disk, would get a time and a link that are not its own. */
const maxDelay = 60_000;

let latest: Promise<unknown> = Promise.resolve();

export function chainState(userID: string): Promise<ChainState> {
  return read(async ({ deviceKeys, settings }) => ({
    last: (await settled(deviceKeys.get(userID)))?.last?.number ?? 0,
    serverTime: countOn(await settled(settings.get("serverTime"))),
  }));
}

/**
 * Returns a capture's text, with the server's last time and its link to the key's previous capture where it can. A
 * video is linked only when it has ended, and so gives the chain's state at its start.
 */
export function chainedRecord(values: object, time: number, userID: string, start?: ChainState): Promise<string> {
  const plain = JSON.stringify(values);
  if (!start && Math.abs(Date.now() - time) > maxDelay) return Promise.resolve(plain);
  const record = latest.then(async () => link(values, userID, start ?? (await chainState(userID)))).catch(() => plain);
  latest = record;
  return record;
}

async function link(values: object, userID: string, { last, serverTime }: ChainState): Promise<string> {
  const key = await readRecord("deviceKeys", userID);
  const timed = {
    ...values,
    time_token: serverTime?.token,
    elapsed_s: serverTime && Math.floor(serverTime.elapsed / 1000),
  };
  // A later capture has taken its place in the chain, and a higher number would claim the wrong order.
  if ((key?.last?.number ?? 0) !== last) return JSON.stringify(timed);
  const number = last + 1;
  const record = JSON.stringify({ ...timed, number, previous: key?.last?.sha256 });
  const sha256 = await sha256Of(new TextEncoder().encode(record).buffer);
  await writeQuietly(async ({ deviceKeys }) => {
    const current = await settled(deviceKeys.get(userID));
    if (current && current.publicKey === key?.publicKey) deviceKeys.put({ ...current, last: { number, sha256 } });
  });
  return record;
}
