import { Observable } from "../observable";
import { currentVersion, migrate } from "./migrations";
import type { Settings } from "./records/account";
import { settled } from "./requests";
import { giveWay } from "./saved-maps";
import type { Schema, StoreName } from "./schema";

/** An object store whose keys and records have their types. */
interface Store<Key, Value> {
  get(key: Key | IDBKeyRange): IDBRequest<Value | undefined>;
  getKey(key: Key | IDBKeyRange): IDBRequest<Key | undefined>;
  getAll(range?: IDBKeyRange): IDBRequest<Value[]>;
  getAllKeys(range?: IDBKeyRange): IDBRequest<Key[]>;
  /** `key` is only for `settings`, `photos` and `thumbnails`. The other stores have key paths. */
  put(value: Value, key?: Key): void;
  delete(key: Key | IDBKeyRange): void;
  clear(): void;
  index(name: string): IDBIndex;
}

type KeyIn<Name extends StoreName> = Schema[Name]["key"];
type ValueIn<Name extends StoreName> = Schema[Name]["value"];
export type Stores = { [Name in StoreName]: Store<KeyIn<Name>, ValueIn<Name>> };

const databaseName = "trigpoint";

/** True while the upgrade waits for a tab or service worker that has an older version open. */
export const isUpgradeBlocked = new Observable(false);

/** Counts writes, including those of other tabs and the service worker. */
export const revision = new Observable(0);
const otherContexts = new BroadcastChannel("trigpoint-writes");
otherContexts.onmessage = () => revision.set(revision.get() + 1);

let connection: Promise<IDBDatabase> | undefined;

function open(): Promise<IDBDatabase> {
  const opening = indexedDB.open(databaseName, currentVersion);
  opening.onblocked = () => isUpgradeBlocked.set(true);
  opening.onupgradeneeded = ({ oldVersion }) => {
    isUpgradeBlocked.set(false);
    if (opening.transaction) void migrate(opening.transaction, oldVersion);
  };
  return settled(opening).then((database) => {
    // Lets a later release in another tab upgrade it.
    database.onversionchange = () => database.close();
    return database;
  });
}

/**
 * Runs a transaction. `body` may await only requests to its stores, and may be retried, because browsers can close a
 * connection at any time.
 */
async function transact<Value>(mode: IDBTransactionMode, body: (stores: Stores) => Promise<Value>): Promise<Value> {
  for (let attempt = 1; ; attempt += 1) {
    connection ??= open();
    const used = connection;
    try {
      return await runOnce(await used, mode, body);
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      if (isFull && attempt < 3 && (await mayHaveRoom(attempt))) continue;
      const isLost = error instanceof DOMException && !isFull;
      if (isLost && connection === used) connection = undefined;
      if (!isLost || attempt === 3) throw error;
    }
  }
}

let clearing: Promise<boolean> | undefined;
let roomMadeAt = -Infinity;

/** Makes room for a write that has failed. Another write may just have made it, and the browser is slow to notice. */
async function mayHaveRoom(attempt: number): Promise<boolean> {
  await makeRoom();
  if (performance.now() - roomMadeAt > 30_000) return false;
  if (attempt > 1) await new Promise((resolve) => setTimeout(resolve, 2000));
  return true;
}

/** Has saved maps give way. Writes that fail together share one run, so that each is tried again. */
export function makeRoom(): Promise<boolean> {
  clearing ??= giveWay()
    .then((hasFreed) => {
      if (hasFreed) roomMadeAt = performance.now();
      return hasFreed;
    })
    .catch(() => false)
    .finally(() => {
      clearing = undefined;
    });
  return clearing;
}

async function runOnce<Value>(
  database: IDBDatabase,
  mode: IDBTransactionMode,
  body: (stores: Stores) => Promise<Value>,
): Promise<Value> {
  const storeNames = [...database.objectStoreNames];
  const transaction = database.transaction(storeNames, mode, { durability: "strict" });
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new DOMException("Aborted", "AbortError"));
  });
  const stores = Object.fromEntries(
    storeNames.map((name) => [name, transaction.objectStore(name)]),
  ) as unknown as Stores;
  const result = body(stores).catch((error: unknown) => {
    // Roll back. If a request failed, the transaction has already aborted.
    if (!transaction.error) transaction.abort();
    throw error;
  });
  return (await Promise.all([result, committed]))[0];
}

export function read<Value>(body: (stores: Stores) => Promise<Value>): Promise<Value> {
  return transact("readonly", body);
}

/** Runs a write transaction and redraws the screens. Resolves when the change is on disk. */
export async function write<Value>(body: (stores: Stores) => Promise<Value>): Promise<Value> {
  const value = await transact("readwrite", body);
  revision.set(revision.get() + 1);
  otherContexts.postMessage(null);
  return value;
}

/** Writes without redrawing the screens. Only for data that is not part of `stored`. */
export const writeQuietly = <Value>(body: (stores: Stores) => Promise<Value>): Promise<Value> =>
  transact("readwrite", body);

export function readRecord<Name extends StoreName>(name: Name, key: KeyIn<Name>): Promise<ValueIn<Name> | undefined> {
  return read((stores) => settled(stores[name].get(key)));
}

export function readAll<Name extends StoreName>(name: Name, range?: IDBKeyRange): Promise<ValueIn<Name>[]> {
  return read((stores) => settled(stores[name].getAll(range)));
}

/** Adds or replaces a record of a store that has a key path. */
export function putRecord<Name extends StoreName>(name: Name, value: ValueIn<Name>): Promise<void> {
  return write(async (stores) => stores[name].put(value));
}

/** Reads and replaces a record of a store that has a key path, in one transaction. Returning undefined deletes it. */
export function changeRecord<Name extends StoreName>(
  name: Name,
  key: KeyIn<Name>,
  change: (current: ValueIn<Name> | undefined) => ValueIn<Name> | undefined,
): Promise<void> {
  return write(async (stores) => {
    const value = change(await settled(stores[name].get(key)));
    if (value === undefined) stores[name].delete(key);
    else stores[name].put(value);
  });
}

export function readSetting<Key extends keyof Settings>(key: Key): Promise<Settings[Key] | undefined> {
  return readRecord("settings", key) as Promise<Settings[Key] | undefined>;
}

/**
 * Reads a setting without creating or upgrading the database. A service worker that is being installed must use this:
 * the previous release is still running then, and an upgrade would lock it out.
 */
export async function peekSetting(key: keyof Settings): Promise<unknown> {
  const opening = indexedDB.open(databaseName);
  opening.onupgradeneeded = () => opening.transaction?.abort();
  const database = await settled(opening);
  try {
    return await settled(database.transaction("settings").objectStore("settings").get(key));
  } finally {
    database.close();
  }
}

/** Reads and replaces a setting in one transaction. Returning undefined deletes it. */
export function changeSetting<Key extends keyof Settings>(
  key: Key,
  change: (current: Settings[Key] | undefined) => Settings[Key] | undefined,
): Promise<void> {
  return write(async ({ settings }) => {
    const value = change((await settled(settings.get(key))) as Settings[Key] | undefined);
    if (value === undefined) settings.delete(key);
    else settings.put(value, key);
  });
}
