import { RequestError } from "../../shared/api";
import type { FieldTask, TaskStepDraft, WalkedPath } from "../../shared/api-types";
import { call, noteExpiry } from "../account/server";
import { write } from "../storage/database";
import { allPaths, changePath, readPoints } from "../storage/paths";
import type { Account, Answer, Failure, LocalPath, LocalTask } from "../storage/records";
import { allReports } from "../storage/reports";
import { settled } from "../storage/requests";
import { changeTask, taskKey, tasksOf } from "../storage/tasks";
import { adoptTask, fetchTasks } from "../tasks/task-sync";
import { isDue } from "./due";

/** Sends paths, and then the answers whose photos and paths have all arrived. Resolves to whether any is left to try. */
export async function sendPathsAndAnswers(account: Account): Promise<boolean> {
  let isAnyLeft = false;
  const attempt = (work: Promise<void>, refuse: (failure: Failure) => Promise<void>): Promise<void> =>
    work.catch(async (error: unknown) => {
      if (await noteExpiry(error, account.token)) return;
      if (!(error instanceof RequestError) || error.isTransient) isAnyLeft = true;
      else await refuse({ status: error.status, code: error.code, message: error.message, field: error.field });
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
        // First, because the cause may be that the task is gone, which is told in its own words.
        await fetchTasks(account, local.project).catch(() => undefined);
        await changeTask(local, { answer: undefined, failure });
      });
    }
  }
  return isAnyLeft;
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

/** With their edits and voice notes, which the server would refuse afterwards. */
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
    if (stored) await adoptTask({ ...stored, ...sent }, task, stores);
  });
}
