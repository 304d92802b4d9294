import { changeSetting, keysFrom, readAll, type Stores, settled } from "./database";
import type { LocalPath, LocalReport, LocalTask } from "./records";

export const taskKey = (userID: string, id: string): `task:${string}` => `task:${userID}:${id}`;

export const tasksOf = (userID: string): Promise<LocalTask[]> => readAll(taskKey(userID, ""));

export const changeTask = ({ userID, task }: LocalTask, changes: Partial<LocalTask>): Promise<void> =>
  changeSetting(taskKey(userID, task.id), (stored) => stored && { ...stored, ...changes });

/** Makes standalone work of what is linked to a task and has not been sent for it. Resolves to whether there was any. */
export async function unlink({ userID, task }: LocalTask, stores: Stores): Promise<boolean> {
  const isLinked = (work: LocalReport | LocalPath): boolean =>
    work.userID === userID && work.task === task.id && !task.reports.includes(work.id) && !task.paths.includes(work.id);
  const reports = (await settled<LocalReport[]>(stores.reports.getAll())).filter(isLinked);
  const paths = (await settled<LocalPath[]>(stores.settings.getAll(keysFrom("path:")))).filter(isLinked);
  // As opened, so that the drafts wait for their author.
  for (const report of reports) stores.reports.put({ ...report, task: undefined, wasOpened: true });
  for (const path of paths) stores.settings.put({ ...path, task: undefined }, `path:${path.id}`);
  return reports.length + paths.length > 0;
}
