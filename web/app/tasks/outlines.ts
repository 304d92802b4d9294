import type { Area, FieldTask } from "../../shared/api-types";

/** Gives each task of a page its area's outline. The server sends a large one only with the first task on it. */
export function withAllOutlines(tasks: FieldTask[]): FieldTask[] {
  const first = new Map<string, Area>();
  return tasks.map((task) => {
    if (!task.area) return task;
    const area = first.get(task.area.id) ?? task.area;
    first.set(area.id, area);
    return { ...task, area };
  });
}
