import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { withAllOutlines } from "../app/tasks/outlines";
import type { FieldTask } from "../shared/api-types";

test("a task whose outline came with an earlier one is stored with that outline", () => {
  const task = (id: string, coordinates: number[][][][]) => ({ area: { id, geometry: { coordinates } } }) as FieldTask;
  const [meadow, wood, atPoint] = [task("a", [[[[1, 2]]]]), task("b", [[[[3, 4]]]]), { area: null } as FieldTask];
  deepEqual(withAllOutlines([meadow, wood, atPoint, task("a", [])]), [meadow, wood, atPoint, meadow]);
});
