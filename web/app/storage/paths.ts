import type { RecordedPoint } from "../../map/geometry";
import { changeSetting, keysFrom, readAll, write, writeQuietly } from "./database";
import type { LocalPath } from "./records";

export const allPaths = (): Promise<LocalPath[]> => readAll("path:");

export const readPoints = (id: string): Promise<RecordedPoint[]> => readAll(`point:${id}:`);

export const changePath = (id: string, changes: Partial<LocalPath>): Promise<void> =>
  changeSetting(`path:${id}`, (path) => path && { ...path, ...changes });

/** The first of `points` is the path's point number `start`. */
export const storePoints = (id: string, start: number, points: RecordedPoint[]): Promise<void> =>
  writeQuietly(async ({ settings }) => {
    for (const [offset, point] of points.entries())
      settings.put(point, `point:${id}:${String(start + offset).padStart(6, "0")}`);
  });

export const deletePath = (id: string): Promise<void> =>
  write(async ({ settings }) => {
    settings.delete(`path:${id}`);
    settings.delete(keysFrom(`point:${id}:`));
  });
