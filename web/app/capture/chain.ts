import { countOn } from "../account/server-time";
import { sha256Of } from "../digest";
import { read, writeQuietly } from "../storage/database";
import { settled } from "../storage/requests";

/** A photo that is stored later than this, as after a full disk, would get a time and a link that are not its own. */
const maxDelay = 60_000;

let latest: Promise<unknown> = Promise.resolve();

/** Returns a capture's text, with the server's last time and its link to the key's previous capture where it can. */
export function chainedRecord(values: object, time: Date, userID: string): Promise<string> {
  const plain = JSON.stringify(values);
  if (Math.abs(Date.now() - time.getTime()) > maxDelay) return Promise.resolve(plain);
  const record = latest.then(() => link(values, userID)).catch(() => plain);
  latest = record;
  return record;
}

async function link(values: object, userID: string): Promise<string> {
  const [key, counted] = await read(
    async ({ deviceKeys, settings }) =>
      [await settled(deviceKeys.get(userID)), countOn(await settled(settings.get("serverTime")))] as const,
  );
  const number = (key?.last?.number ?? 0) + 1;
  const record = JSON.stringify({
    ...values,
    time_token: counted?.token,
    elapsed_s: counted && Math.floor(counted.elapsed / 1000),
    number,
    previous: key?.last?.sha256,
  });
  const sha256 = await sha256Of(new TextEncoder().encode(record).buffer);
  await writeQuietly(async ({ deviceKeys }) => {
    const current = await settled(deviceKeys.get(userID));
    if (current && current.publicKey === key?.publicKey) deviceKeys.put({ ...current, last: { number, sha256 } });
  });
  return record;
}
