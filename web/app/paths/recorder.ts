import type { RecordedPoint } from "../../shared/api-types";
import { randomUUID } from "../../shared/uuid";
import { Observable } from "../observable";
import { newestFix, type SensedFix } from "../sensors/position";
import { keepAwake } from "../sensors/wake-lock";
import { stored } from "../state";
import { putRecord } from "../storage/database";
import { changePath, deletePath, readPoints, storePoints } from "../storage/paths";
import type { LocalPath } from "../storage/records/fieldwork";
import { callRule, loadRules } from "../wasm/rules";
import { beep } from "./beep";

export interface Recording {
  id: string;
  /** The points so far. The array grows in place. */
  points: RecordedPoint[];
  /** The number of gaps in the path so far. */
  gapCount: number;
  isFull: boolean;
  /** True if the latest points could not be stored. They stay in memory, and are retried with the next point. */
  isUnstored: boolean;
}

/** The recording in progress in this tab, if there is one. */
export const recording = new Observable<Recording | undefined>(undefined);

let current: { id: string; end(): Promise<void> } | undefined;

export async function startPath(path: Pick<LocalPath, "userID" | "project" | "name" | "task">): Promise<void> {
  const id = randomUUID();
  await putRecord("paths", { ...path, id, createdAt: Date.now(), state: "recording" });
}

/** Stops recording. A path with no points is deleted. Resolves to whether the path was kept. */
export async function stopPath(id: string): Promise<boolean> {
  await Promise.all([loadRules(), current?.end()]);
  const points = await readPoints(id);
  if (points.length === 0) await deletePath(id);
  else await changePath(id, { state: "draft", shape: callRule("path_shape", { points }) });
  return points.length > 0;
}

/** Records whenever a stored path is in the state `recording`, on any screen, and so also after a reload. */
export function watchRecordings(): void {
  const check = (): void => {
    const id = stored.get().paths.find(({ state }) => state === "recording")?.id;
    if (id === current?.id) return;
    void current?.end().catch(() => undefined);
    current = id ? record(id) : undefined;
  };
  stored.subscribe(check);
  check();
}

function record(id: string): NonNullable<typeof current> {
  const cleanUps: (() => void)[] = [keepAwake()];
  const live: Recording = { id, points: [], gapCount: 0, isFull: false, isUnstored: false };
  let [storedCount, isEnded, writing] = [0, false, Promise.resolve()];

  const flush = async (): Promise<void> => {
    const fresh = live.points.slice(storedCount);
    if (fresh.length > 0) await storePoints(id, storedCount, fresh);
    storedCount += fresh.length;
  };
  const take = (fix: SensedFix): void => {
    const { points } = live;
    const { pathInterval: interval = 1, beeps } = stored.get().preferences;
    const elapsed = (fix.time - Date.parse(points[points.length - 1]?.time ?? "")) / 1000;
    const step = callRule<string>("path_step", { count: points.length, elapsed, interval });
    if (step === "skip") return;
    live.isFull = step === "full";
    if (!live.isFull) {
      const follows_gap = step === "point_after_gap" || undefined;
      const { latitude, longitude, accuracy: accuracy_m, altitude, source } = fix;
      points.push({
        latitude,
        longitude,
        time: new Date(fix.time).toISOString(),
        accuracy_m,
        altitude,
        source,
        follows_gap,
      });
      if (follows_gap) live.gapCount += 1;
      if (beeps) beep();
      writing = writing.then(flush).then(
        () => void Object.assign(live, { isUnstored: false }),
        () => void Object.assign(live, { isUnstored: true }),
      );
    }
    recording.set({ ...live });
  };
  const begin = async (): Promise<void> => {
    [live.points] = await Promise.all([readPoints(id), loadRules()]);
    if (isEnded) return;
    [storedCount, live.gapCount] = [live.points.length, live.points.filter((point) => point.follows_gap).length];
    recording.set({ ...live });
    const onFix = (): void => {
      const fix = newestFix.get();
      if (fix) take(fix);
    };
    // Hold the lock until the recording ends, so that a second tab does not overwrite this one's points.
    await new Promise<void>((resolve) => cleanUps.push(newestFix.subscribe(onFix), resolve));
  };
  void (navigator.locks ? navigator.locks.request("trigpoint-recording", begin) : begin());

  return {
    id,
    async end(): Promise<void> {
      await writing.then(flush);
      isEnded = true;
      for (const cleanUp of cleanUps.splice(0)) cleanUp();
      if (recording.get()?.id === id) recording.set(undefined);
    },
  };
}
