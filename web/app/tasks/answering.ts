import { randomUUID } from "../../shared/uuid";
import { FormModel } from "../forms/form-model";
import { sendSoon } from "../outbox/schedule";
import type { Stored } from "../state";
import { changeRecord } from "../storage/database";
import { changePath } from "../storage/paths";
import type { Account } from "../storage/records/account";
import type { LocalPath, LocalTask } from "../storage/records/fieldwork";
import type { LocalPhoto, LocalReport } from "../storage/records/reports";
import { queue } from "../storage/reports";
import { changeTask, taskKey } from "../storage/tasks";
import { callRule } from "../wasm/rules";

/** A task with the reports and paths that this phone holds for it. Core's rules must be loaded. */
export class Assignment {
  readonly reports: LocalReport[];
  readonly paths: LocalPath[];
  /** The state to show, including steps that have not been sent yet. */
  readonly state: string;
  readonly isEditable: boolean;

  constructor(
    readonly local: LocalTask,
    stored: Pick<Stored, "reports" | "paths">,
  ) {
    const { task } = local;
    this.reports = stored.reports
      .filter(({ id, task: link }) => link === task.id || task.reports.includes(id))
      .reverse();
    this.paths = stored.paths.filter(({ id, task: link }) => link === task.id || task.paths.includes(id)).reverse();
    const rule = callRule<{ is_editable: boolean; after: Record<string, string> }>("task_state", { state: task.state });
    const own = local.answer ? "sending" : local.isSeenUntold && rule.after.see;
    this.state = local.loss ?? (own || task.state);
    this.isEditable = rule.is_editable && !local.answer && !local.loss;
  }

  get photos(): { photo: LocalPhoto; report: LocalReport }[] {
    return this.reports.flatMap((report) => report.photos.map((photo) => ({ photo, report })));
  }

  /** The number of photos, including those sent from other devices. */
  get photoCount(): number {
    return this.local.task.photo_count + this.photos.filter(({ report }) => !this.wasSent(report)).length;
  }

  wasSent({ id }: LocalReport | LocalPath): boolean {
    return this.local.task.reports.includes(id) || this.local.task.paths.includes(id);
  }

  /** Puts the answer in the outbox. If a draft's form is not filled in, it sends nothing and resolves to that draft. */
  async send(note: string, account: Account): Promise<LocalReport | undefined> {
    const drafts = this.reports.filter(({ state }) => state === "draft");
    const models = await Promise.all(
      drafts.map(async (draft) => ({ draft, formModel: await FormModel.of(draft, account) })),
    );
    const incomplete = models.find(({ draft, formModel }) => !formModel.check(formModel.start(draft.text)).isAccepted);
    if (incomplete) return incomplete.draft;

    for (const { draft, formModel } of models) await formModel.queue(draft, formModel.start(draft.text));
    for (const { id, state } of this.reports) if (state === "refused") await queue(id);
    for (const { id, state } of this.paths)
      if (state !== "sent") await changePath(id, { state: "waiting", failure: undefined });
    const unsent = (work: (LocalReport | LocalPath)[]): string[] =>
      work.filter((one) => !this.wasSent(one)).map(({ id }) => id);
    const answer = { id: randomUUID(), text: note, reports: unsent(this.reports), paths: unsent(this.paths) };
    await changeTask(this.local, { answer, note, failure: undefined });
    sendSoon();
    return undefined;
  }
}

/** Whether the report was sent for a task that can no longer be answered. Core's rules must be loaded. */
export function isLockedByTask({ id }: LocalReport, tasks: LocalTask[]): boolean {
  const task = tasks.find((local) => local.task.reports.includes(id))?.task;
  return task !== undefined && !callRule<{ is_editable: boolean }>("task_state", { state: task.state }).is_editable;
}

export function acknowledgeLoss(local: LocalTask): Promise<void> {
  const isGone = local.loss === "reassigned";
  return changeRecord("tasks", taskKey(local), (stored) =>
    stored && !isGone ? { ...stored, loss: undefined, note: undefined } : undefined,
  );
}
