// Creates and upgrades the database. A released step never changes, because phones may skip releases.
import { positionIn } from "../../shared/exif-position";
import { settled } from "./requests";

/** It runs inside the upgrade's transaction, and so may await only requests to that. */
type Migration = (transaction: IDBTransaction) => Promise<void>;

/** The step at index `n` upgrades version `n` to `n + 1`. */
const migrations: Migration[] = [createVersion1, upgradeToVersion2, addJobStores, addFileStores];

export const currentVersion = migrations.length;

/** Runs the missing steps. If one fails, the transaction is aborted and the database stays as it was. */
export async function migrate(transaction: IDBTransaction, oldVersion: number): Promise<void> {
  try {
    for (const migration of migrations.slice(oldVersion)) await migration(transaction);
  } catch {
    // A failed request has already aborted it.
    if (!transaction.error) transaction.abort();
  }
}

async function createVersion1({ db }: IDBTransaction): Promise<void> {
  for (const name of ["settings", "photos", "thumbnails"]) db.createObjectStore(name);
  db.createObjectStore("reports", { keyPath: "id" }).createIndex("byUser", ["userID", "state"]);
}

async function upgradeToVersion2(transaction: IDBTransaction): Promise<void> {
  await splitSettings(transaction);
  await moveVoiceNotes(transaction);
  await completeProjects(transaction);
  await findPickedPositions(transaction);
}

const withPrefix = (prefix: string): IDBKeyRange => IDBKeyRange.bound(`${prefix}:`, `${prefix}:\uffff`);

/** The records whose keys are `prefix:a:b…`, each with the parts of its key after the prefix. */
async function entries<Value>(store: IDBObjectStore, prefix: string): Promise<[parts: string[], value: Value][]> {
  const range = withPrefix(prefix);
  const [keys, values] = await Promise.all([settled(store.getAllKeys(range)), settled(store.getAll(range))]);
  return keys.map((key, index) => [String(key).split(":").slice(1), values[index]]);
}

/** Gives each kind of record that version 1 kept in `settings`, under a prefixed key, a store of its own. */
async function splitSettings(transaction: IDBTransaction): Promise<void> {
  const settings = transaction.objectStore("settings");
  const move = async (
    prefix: string,
    name: string,
    keyPath: string | string[],
    convert = (_parts: string[], value: object): object => value,
  ): Promise<void> => {
    const store = transaction.db.createObjectStore(name, { keyPath });
    // A record that the browser cannot deserialise, such as a damaged signing key, is read as null.
    for (const [parts, value] of await entries<object | null>(settings, prefix))
      if (value) store.put(convert(parts, value));
    settings.delete(withPrefix(prefix));
  };
  await move("key", "deviceKeys", "userID", ([userID], key) => ({ ...key, userID }));
  await move("path", "paths", "id");
  await move("point", "pathPoints", ["pathID", "index"], ([pathID, index], point) => ({
    pathID,
    index: Number(index),
    point,
  }));
  await move("task", "tasks", ["userID", "task.id"]);
  await move("sighting", "sightings", ["userID", "report"]);
  await move("last", "lastValues", ["userID", "projectID"], ([userID, projectID], last) => ({
    ...last,
    userID,
    projectID,
  }));
  await move("recipients", "recipients", "userID", ([userID], addresses) => ({ userID, addresses }));
  await move("spot", "mapCentres", "project", ([project], position) => ({ project, position }));
  await move("forms", "forms", ["projectID", "version"], ([projectID], forms) => ({ ...forms, projectID }));
  await move("areas", "areas", "project", ([project], areas) => ({ ...areas, project }));
  await move("feed", "feeds", "project.slug");
  await move("tile", "mapTiles", ["project", "column", "row"], ([project, column, row], tile) => ({
    ...tile,
    project,
    column: Number(column),
    row: Number(row),
  }));
}

/** Moves recordings out of `photos`. Version 1 could leave those of deleted reports behind, and they are dropped. */
async function moveVoiceNotes(transaction: IDBTransaction): Promise<void> {
  const photos = transaction.objectStore("photos");
  const parts = transaction.db.createObjectStore("voiceNoteParts", { keyPath: ["reportID", "number"] });
  const reportIDs = new Set(await settled(transaction.objectStore("reports").getAllKeys()));
  for (const [[reportID = "", number], bytes] of await entries<ArrayBuffer>(photos, "voice"))
    if (reportIDs.has(reportID)) parts.put({ reportID, number: Number(number), bytes });
  photos.delete(withPrefix("voice"));
}

/** Fills in the keys that version 1 assumed for projects without them. The next fetch replaces these values. */
async function completeProjects(transaction: IDBTransaction): Promise<void> {
  type Account = { projects: { is_public?: boolean; audience?: string; can?: string[] }[] };
  const abilities = "post join see_tasks mail add_voice_notes choose_looks change_held_reports delete_task_reports";
  const settings = transaction.objectStore("settings");
  for (const key of ["account", "anonymous"]) {
    const account: Account | undefined = await settled(settings.get(key));
    if (!account) continue;
    for (const project of account.projects) {
      project.audience ??= project.is_public === false ? "members" : "public";
      project.can ??= abilities.split(" ");
    }
    settings.put(account, key);
  }
}

/**
 * Version 1 left it to the server to read a picked photo's position. Drafts get that position now, so that they show
 * it. Queued reports still leave it to the server, because every attempt must submit the same content.
 */
async function findPickedPositions(transaction: IDBTransaction): Promise<void> {
  interface Report {
    state: string;
    photos: { id: string; method: string; position?: object; wasSearched?: boolean }[];
    position?: object;
    omitsPosition?: boolean;
    leavesPositionToServer?: boolean;
  }
  const reports = transaction.objectStore("reports");
  for (const report of await settled<Report[]>(reports.getAll())) {
    const picked = report.photos.filter(({ method, wasSearched }) => method === "picked" && !wasSearched);
    if (picked.length === 0 || report.state === "sent") continue;
    if (report.state === "draft") {
      for (const photo of picked) {
        const bytes: ArrayBuffer | undefined = await settled(transaction.objectStore("photos").get(photo.id));
        photo.position = bytes && positionIn(bytes);
      }
    } else if (!report.position && !report.omitsPosition && !report.photos.some(({ position }) => position)) {
      report.leavesPositionToServer = true;
    }
    reports.put(report);
  }
}

async function addJobStores({ db }: IDBTransaction): Promise<void> {
  for (const name of ["jobLists", "jobChoices", "workLists"])
    db.createObjectStore(name, { keyPath: ["userID", "project"] });
  db.createObjectStore("jobAlbums", { keyPath: ["userID", "job"] });
  db.createObjectStore("decisions", { keyPath: ["userID", "id"] });
}

async function addFileStores({ db }: IDBTransaction): Promise<void> {
  db.createObjectStore("fileParts", { keyPath: ["fileID", "end"] });
  db.createObjectStore("incomingFiles", { keyPath: "id" });
}
