import { Observable } from "../observable";
import type { Settings } from "./records";

type StoreName = "settings" | "reports" | "photos" | "thumbnails";
export type Stores = Record<StoreName, IDBObjectStore>;

const storeNames: StoreName[] = ["settings", "reports", "photos", "thumbnails"];

/** Counts writes, those of other tabs and of the service worker too. */
export const revision = new Observable(0);
const otherContexts = new BroadcastChannel("trigpoint-writes");
otherContexts.onmessage = () => revision.set(revision.get() + 1);

let connection: Promise<IDBDatabase> | undefined;

function open(): Promise<IDBDatabase> {
  const opening = indexedDB.open("trigpoint", 1);
  opening.onupgradeneeded = () => {
    for (const name of storeNames) opening.result.createObjectStore(name, name === "reports" ? { keyPath: "id" } : {});
    opening.transaction?.objectStore("reports").createIndex("byUser", ["userID", "state"]);
  };
  return settled(opening).then((database) => {
    // A later release in another tab can then upgrade it.
    database.onversionchange = () => database.close();
    return database;
  });
}

export function settled<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** `body` may await only requests to these stores, and may be run again: browsers close connections unasked. */
async function transact<Value>(mode: IDBTransactionMode, body: (stores: Stores) => Promise<Value>): Promise<Value> {
  for (let attempt = 1; ; attempt += 1) {
    connection ??= open();
    const used = connection;
    try {
      return await runOnce(await used, mode, body);
    } catch (error) {
      const isLost = error instanceof DOMException && error.name !== "QuotaExceededError";
      if (isLost && connection === used) connection = undefined;
      if (!isLost || attempt === 3) throw error;
    }
  }
}

async function runOnce<Value>(
  database: IDBDatabase,
  mode: IDBTransactionMode,
  body: (stores: Stores) => Promise<Value>,
): Promise<Value> {
  const transaction = database.transaction(storeNames, mode, { durability: "strict" });
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new DOMException("Aborted", "AbortError"));
  });
  const stores = Object.fromEntries(storeNames.map((name) => [name, transaction.objectStore(name)])) as Stores;
  const result = body(stores).catch((error: unknown) => {
    // Nothing of a body that failed may be kept. One that failed through a request has aborted already.
    if (!transaction.error) transaction.abort();
    throw error;
  });
  return (await Promise.all([result, committed]))[0];
}

export const keysFrom = (prefix: string): IDBKeyRange => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

export function read<Value>(body: (stores: Stores) => Promise<Value>): Promise<Value> {
  return transact("readonly", body);
}

/** Resolves when the change is on disk. */
export async function write<Value>(body: (stores: Stores) => Promise<Value>): Promise<Value> {
  const value = await transact("readwrite", body);
  revision.set(revision.get() + 1);
  otherContexts.postMessage(null);
  return value;
}

/** For what no screen reads from `stored`, so that none is redrawn. */
export const writeQuietly = <Value>(body: (stores: Stores) => Promise<Value>): Promise<Value> =>
  transact("readwrite", body);

export const readAll = <Value>(prefix: string): Promise<Value[]> =>
  read(({ settings }) => settled(settings.getAll(keysFrom(prefix))));

export function readSetting<Key extends keyof Settings>(key: Key): Promise<Settings[Key] | undefined> {
  return read(({ settings }) => settled(settings.get(key)));
}

/** Undefined removes the setting. */
export function changeSetting<Key extends keyof Settings>(
  key: Key,
  change: (current: Settings[Key] | undefined) => Settings[Key] | undefined,
): Promise<void> {
  return write(async ({ settings }) => {
    const value = change(await settled(settings.get(key)));
    if (value === undefined) settings.delete(key);
    else settings.put(value, key);
  });
}
