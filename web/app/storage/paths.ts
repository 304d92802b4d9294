import type { RecordedPoint } from "../../shared/api-types";
import { changeRecord, readAll, write, writeQuietly } from "./database";
import type { LocalPath } from "./records/fieldwork";
import { startingWith } from "./requests";

export const allPaths = (): Promise<LocalPath[]> => readAll("paths");

export const readPoints = async (id: string): Promise<RecordedPoint[]> =>
  (await readAll("pathPoints", startingWith(id))).map(({ point }) => point);

export const changePath = (id: string, changes: Partial<LocalPath>): Promise<void> =>
  changeRecord("paths", id, (path) => path && { ...path, ...changes });

/** Stores points of a path, numbering them from `start`. */
export const storePoints = (id: string, start: number, points: RecordedPoint[]): Promise<void> =>
  writeQuietly(async ({ pathPoints }) => {
    for (const [offset, point] of points.entries()) pathPoints.put({ pathID: id, index: start + offset, point });
  });

export const deletePath = (id: string): Promise<void> =>
  write(async ({ paths, pathPoints }) => {
    paths.delete(id);
    pathPoints.delete(startingWith(id));
  });
