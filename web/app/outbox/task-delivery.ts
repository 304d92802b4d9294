import { RequestError } from "../../shared/api";
import type { FieldTask, TaskStepDraft, WalkedPath } from "../../shared/api-types";
import { call, markIfExpired } from "../account/server";
import { write } from "../storage/database";
import { allPaths, changePath, readPoints } from "../storage/paths";
import type { Account } from "../storage/records/account";
import type { Answer, LocalPath, LocalTask } from "../storage/records/fieldwork";
import type { Failure } from "../storage/records/reports";
import { allReports } from "../storage/reports";
import { settled } from "../storage/requests";
import { changeTask, taskKey, tasksOf } from "../storage/tasks";
import { applyServerTask, fetchTasks } from "../tasks/task-sync";
import { isDue } from "./due";

/** Sends paths, and then the answers whose photos and paths have all arrived. Resolves to whether any needs a retry. */
export async function sendPathsAndAnswers(account: Account): Promise<boolean> {
  let hasPending = false;
  const attempt = (work: Promise<void>, refuse: (failure: Failure) => Promise<void>): Promise<void> =>
    work.catch(async (error: unknown) => {
      if (await markIfExpired(error, account.token)) return;
      if (!(error instanceof RequestError) || error.isTransient) hasPending = true;
      else await refuse(error.record);
    });

  for (const path of await allPaths()) {
    if (path.userID !== account.user.id || path.state !== "waiting") continue;
    await attempt(sendPath(path, account), (failure) => changePath(path.id, { state: "refused", failure }));
  }
  for (const local of await tasksOf(account.user.id)) {
    const told = (): Promise<void> => changeTask(local, { isSeenUntold: undefined });
    if (local.isSeenUntold) await attempt(takeStep(local, { step: "see" }, account).then(told), told);
    if (local.answer && (await hasArrived(local.answer))) {
      await attempt(takeStep(local, { step: "provide", ...local.answer }, account), async (failure) => {
        // Refresh first: if the task is gone, the user gets a specific notice about that.
        await fetchTasks(account, local.project).catch(() => undefined);
        await changeTask(local, { answer: undefined, failure });
      });
    }
  }
  return hasPending;
}

async function sendPath({ id, name, project }: LocalPath, { token }: Account): Promise<void> {
  await changePath(id, { wasSubmitted: true });
  const points = await readPoints(id);
  const receipt = await call<Partial<WalkedPath>>(token, "PUT", `/projects/${project}/paths/${id}`, {
    name,
    points,
  });
  if (receipt.id !== id || receipt.point_count !== points.length) throw RequestError.unexpected();
  await changePath(id, { state: "sent", failure: undefined });
}

/**
 * Whether an answer's reports and paths have arrived, including what follows a report and would be refused later.
 */
async function hasArrived(answer: Answer): Promise<boolean> {
  const [reports, paths] = await Promise.all([allReports(), allPaths()]);
  return (
    reports.every((report) => !answer.reports.includes(report.id) || (report.state === "sent" && !isDue(report))) &&
    paths.every((path) => !answer.paths.includes(path.id) || path.state === "sent")
  );
}

async function takeStep(local: LocalTask, step: TaskStepDraft, { token }: Account): Promise<void> {
  const task = await call<FieldTask>(token, "POST", `/projects/${local.project}/tasks/${local.task.id}/steps`, step);
  if (task.id !== local.task.id) throw RequestError.unexpected();
  await write(async (stores) => {
    const stored = await settled(stores.tasks.get(taskKey(local)));
    const sent = step.id ? { answer: undefined, note: undefined, failure: undefined } : {};
    if (stored) await applyServerTask({ ...stored, ...sent }, task, stores);
  });
}
