import { useEffect } from "react";
import type { Project } from "../../shared/api-types";
import { valueIn } from "../../shared/field-values";
import { refreshAccount } from "../account/account";
import * as format from "../format";
import { stored } from "../state";
import { text } from "../text";
import { useObserved } from "../ui/hooks";
import { Assignment } from "./answering";

export function TasksScreen({ project, onOpen }: { project: Project; onOpen(id: string): void }): JSX.Element {
  const all = useObserved(stored);
  useEffect(() => void refreshAccount(), []);
  // Open tasks come first, sorted by due date.
  const rank = ({ isEditable, local: { task } }: Assignment): string =>
    isEditable ? `0${task.due ?? "9"}${task.created_at}` : `1${1e13 - Date.parse(task.created_at)}`;
  const assignments = all.tasks
    .filter((local) => local.project === project.slug)
    .map((local) => new Assignment(local, all))
    .sort(
      (a, b) =>
        rank(a).localeCompare(rank(b)) || a.local.task.name.localeCompare(b.local.task.name, [], { numeric: true }),
    );

  return (
    <div className="screen">
      <h1>{text.tasks.title}</h1>
      {assignments.length === 0 && (
        <div className="empty">
          <h2>{text.tasks.empty}</h2>
          <p className="muted">{text.tasks.emptyAdvice}</p>
        </div>
      )}
      <ul className="card-list">
        {assignments.map((assignment) => {
          const { id, name, created_at, due, stop, instructions } = assignment.local.task;
          const subject = stop ? instructions.split("\n", 2).join(" · ") : parcelName(assignment);
          return (
            <li key={id}>
              <button type="button" className="panel" onClick={() => onOpen(id)}>
                <strong>{name}</strong>
                <TaskState assignment={assignment} />
                <small>
                  {subject && `${subject} · `}
                  {text.photos.untitled({ count: assignment.photoCount })} ·{" "}
                  {text.tasks.created({ day: format.day(created_at) })}
                  {due && " · "}
                  <Due assignment={assignment} />
                </small>
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

/** The name of the task's parcel, unless the task's own name ends with it. */
export function parcelName({ local: { task } }: Assignment): string | undefined {
  const name = task.area?.properties.name;
  return name && !task.name.endsWith(name) ? name : undefined;
}

export function Due({ assignment }: { assignment: Assignment }): JSX.Element | null {
  const { due, overdue_at = "" } = assignment.local.task;
  if (!due) return null;
  const isOverdue = assignment.isEditable && Date.parse(overdue_at) <= Date.now();
  return (
    <span className={isOverdue ? "complaint" : "muted"}>
      {text.tasks[isOverdue ? "overdue" : "due"]({ day: format.day(due) })}
    </span>
  );
}

export function TaskState({ assignment: { state, local } }: { assignment: Assignment }): JSX.Element {
  const isFinishedStop = state === "provided" && local.task.stop;
  return (
    <span className="state task-state" data-state={state === "sending" ? "provided" : state}>
      {isFinishedStop ? text.tasks.state.done : (valueIn(text.tasks.state, state) ?? state)}
    </span>
  );
}
