import { RequestError, request } from "../../shared/api";
import type { FieldTask, FieldTaskPage } from "../../shared/api-types";
import { api, authorisation, call } from "../account/server";
import { saveFile } from "../files/save-files";
import { cachePictures, evictPictures } from "../report-map/picture-cache";
import { type Stores, write } from "../storage/database";
import type { Account } from "../storage/records/account";
import type { LocalTask } from "../storage/records/fieldwork";
import { settled, startingWith } from "../storage/requests";
import { taskKey, unlink } from "../storage/tasks";
import { withAllOutlines } from "./outlines";

/** Fetches the user's tasks in one project. Local notes and answers are kept. */
export async function fetchTasks({ token, user }: Account, project: string): Promise<void> {
  const tasks = new Map<string, FieldTask>();
  for (let cursor: string | null = ""; cursor !== null; ) {
    const query: URLSearchParams = new URLSearchParams({ assignee: user.name, cursor });
    const page = await call<FieldTaskPage>(token, "GET", `/projects/${project}/tasks?${query}`);
    if (!page.items) throw RequestError.unexpected();
    for (const task of withAllOutlines(page.items)) tasks.set(task.id, task);
    cursor = page.next_cursor;
  }

  const ahead = [...tasks.values()].filter((task) => task.awaits_answer);
  void cachePictures(
    ahead.map(({ stop }) => stop?.thumbnail_url),
    token,
  );
  const outdated = await write(async (stores) => {
    const shown = new Set([...tasks.values()].map(({ stop }) => stop?.thumbnail_url));
    const known = await settled(stores.tasks.getAll(startingWith(user.id)));
    for (const local of known.filter((other) => other.project === project)) {
      await applyServerTask(local, tasks.get(local.task.id), stores);
      tasks.delete(local.task.id);
    }
    for (const task of tasks.values()) stores.tasks.put({ userID: user.id, project, task });
    const before = known.flatMap((local) => (local.project === project && local.task.stop?.thumbnail_url) || []);
    return before.filter((url) => !shown.has(url));
  });
  await evictPictures(outdated);
}

export async function saveRound({ project, task }: LocalTask, { token }: Account): Promise<void> {
  const url = `${api}/projects/${project}/rounds/${task.stop?.round_id}/gpx`;
  saveFile(await (await request(url, { credentials: "omit", headers: authorisation(token) })).blob(), "round.gpx");
}

/** Stores the server's version of a task. `task` is undefined if it is no longer assigned to the user. */
export async function applyServerTask(local: LocalTask, task: FieldTask | undefined, stores: Stores): Promise<void> {
  const updated = task && task.version >= local.task.version ? { ...local, task } : { ...local };
  if (!task || task.state === "withdrawn") {
    const hadWork = (await unlink(updated, stores)) || local.answer || local.note || local.loss;
    if (!task && !hadWork) return void stores.tasks.delete(taskKey(local));
    const loss = task ? "withdrawn" : "reassigned";
    Object.assign(updated, { answer: undefined, loss: hadWork ? loss : undefined });
  } else updated.loss = undefined;
  stores.tasks.put(updated);
}
