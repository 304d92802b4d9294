import { changeRecord, readAll, type Stores } from "./database";
import type { LocalPath, LocalTask } from "./records/fieldwork";
import type { LocalReport } from "./records/reports";
import { settled, startingWith } from "./requests";

export const taskKey = ({ userID, task }: LocalTask): [userID: string, taskID: string] => [userID, task.id];

export const tasksOf = (userID: string): Promise<LocalTask[]> => readAll("tasks", startingWith(userID));

export const changeTask = (local: LocalTask, changes: Partial<LocalTask>): Promise<void> =>
  changeRecord("tasks", taskKey(local), (stored) => stored && { ...stored, ...changes });

/** Detaches the reports and paths that have not been sent for a task. Resolves to whether there were any. */
export async function unlink({ userID, task }: LocalTask, stores: Stores): Promise<boolean> {
  const isLinked = (work: LocalReport | LocalPath): boolean =>
    work.userID === userID && work.task === task.id && !task.reports.includes(work.id) && !task.paths.includes(work.id);
  const reports = (await settled(stores.reports.getAll())).filter(isLinked);
  const paths = (await settled(stores.paths.getAll())).filter(isLinked);
  // Mark the drafts as opened, so that they are not sent automatically.
  for (const report of reports) stores.reports.put({ ...report, task: undefined, wasOpened: true });
  for (const path of paths) stores.paths.put({ ...path, task: undefined });
  return reports.length + paths.length > 0;
}
