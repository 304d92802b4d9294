// The records of tasks and walked paths.
import type { FieldTask, RecordedPoint, TaskStepDraft } from "../../../shared/api-types";
import type { Failure } from "./reports";

/** The request that answers a task. It is frozen when the user taps Send. */
export type Answer = Required<Pick<TaskStepDraft, "id" | "text" | "reports" | "paths">>;

export interface LocalTask {
  userID: string;
  project: string;
  task: FieldTask;
  /** The note for the answer, until it is sent. */
  note?: string;
  /** True if the user has opened the task and the server has not been told yet. */
  isSeenUntold?: boolean;
  /** The queued answer. It is sent once all its reports and paths have arrived. */
  answer?: Answer;
  /** Why the answer was refused. */
  failure?: Failure;
  /** Set if the task was withdrawn or reassigned while the phone held work for it, until the user acknowledges that. */
  loss?: "withdrawn" | "reassigned";
}

/** A walked path. Its points are in the `pathPoints` store. */
export interface LocalPath {
  id: string;
  userID: string;
  project: string;
  name: string;
  createdAt: number;
  state: "recording" | "draft" | "waiting" | "sent" | "refused";
  task?: string;
  /** Core's measurements, set when recording stops. */
  shape?: { length: number; closing_length?: number; area?: number; flaw?: string };
  wasSubmitted?: boolean;
  failure?: Failure;
}

export interface PathPoint {
  pathID: string;
  index: number;
  point: RecordedPoint;
}
