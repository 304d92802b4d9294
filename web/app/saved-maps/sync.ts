// Keeps the maps around the user's open tasks and jobs on the phone, and goes on with those that they have saved.
import { Turns } from "../../shared/turns";
import { sha256Of } from "../digest";
import { readRecord, readSetting } from "../storage/database";
import type { Account, Preferences } from "../storage/records/account";
import { mapCacheName, removeSavedMap, type SavedMap, savedMaps } from "../storage/saved-maps";
import { tasksOf } from "../storage/tasks";
import { download } from "./download";
import { fetchLayers } from "./layers";

const week = 7 * 86_400_000;
const oneAtATime = new Turns(1);

export const mapMegabytes = (preferences: Preferences | undefined): number => preferences?.mapMegabytes ?? 200;

export function newMap(account: Account, project: string, bbox?: string): SavedMap {
  const id = mapCacheName(account, project, bbox ?? "work");
  return { id, project, bbox, createdAt: Date.now(), state: "waiting", tileCount: 0, savedCount: 0, bytes: 0 };
}

/** Safari says nothing about the connection, so there any counts as good. */
function hasGoodConnection(): boolean {
  const { connection } = navigator as { connection?: { saveData?: boolean; effectiveType?: string } };
  return navigator.onLine && !connection?.saveData && !/[23]g/.test(connection?.effectiveType ?? "");
}

export const syncMaps = (): Promise<void> => oneAtATime.take(sync).catch(() => undefined);

async function sync(): Promise<void> {
  const account = await readSetting("account");
  if (!account || account.isExpired) return;
  const chosenFirst = [...account.projects].sort(
    (a, b) => Number(b.slug === account.chosen) - Number(a.slug === account.chosen),
  );
  let room = mapMegabytes(await readSetting("preferences")) * 1e6;
  for (const { slug } of chosenFirst) {
    const [places, blank] = [await placesOf(account, slug), newMap(account, slug)];
    const own = (await savedMaps()).filter(({ project }) => project === slug);
    const work = own.find(({ id }) => id === blank.id);
    const wantsWork = places.length > 0 && room > 0;
    if (work && !wantsWork) await removeSavedMap(work.id);
    const wanted = [...(wantsWork ? [work ?? blank] : []), ...own.filter(({ bbox }) => bbox)];
    if (wanted.length === 0 || !navigator.onLine) continue;

    const layers = (await fetchLayers(account, slug)).filter((layer) => layer.may_store);
    for (const { id, bbox } of wanted) {
      const facts = [layers, Math.floor(Date.now() / week), bbox ?? [places, Math.round(room / 1e7)]];
      const signature = await sha256Of(await new Blob([JSON.stringify(facts)]).arrayBuffer());
      // The user may have signed out, or paused or removed the map, during the last download.
      const map = (await savedMaps()).find((now) => now.id === id) ?? (bbox ? undefined : blank);
      if ((await readSetting("account"))?.token !== account.token) return;
      if (map && isDue(map, signature)) await download({ ...map, signature }, account, bbox ? undefined : room);
    }
    room -= (await savedMaps()).find(({ id }) => id === blank.id)?.bytes ?? 0;
  }
}

function isDue({ state, bbox, signature: last }: SavedMap, signature: string): boolean {
  if (bbox && state !== "saved") return state === "waiting";
  return hasGoodConnection() && (signature !== last || state === "waiting" || state === "gaveWay");
}

/** Something for each open task and job that has a place, which changes when the place does. */
async function placesOf({ user }: Account, slug: string): Promise<unknown[]> {
  const tasks = (await tasksOf(user.id)).flatMap(({ project, task }) =>
    project === slug && task.awaits_answer ? (task.area?.id ?? task.point ?? []) : [],
  );
  const jobs = (await readRecord("jobLists", [user.id, slug]))?.jobs ?? [];
  return [...tasks, ...jobs.flatMap(({ position }) => position ?? [])];
}
