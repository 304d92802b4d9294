import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import type { Mark } from "../shared/api-types";
import { MarkList } from "../shared/mark-list";
import { merged, moved } from "../shared/marks";

const line = (x: number): Mark => ({ kind: "line", colour: "red", at: { x, y: 0 }, to: { x: x + 0.25, y: 0.5 } });

test("a mark stops at the picture's edge and keeps its shape", () => deepEqual(moved(line(0.5), 1, -1), line(0.75)));

test("merging keeps both sides' additions and removals", () => {
  const [kept, iRemoved, theyRemoved, mine, theirs] = [line(0), line(0.1), line(0.2), line(0.3), line(0.4)];
  deepEqual(merged([kept, iRemoved, theyRemoved], [kept, theyRemoved, mine], [kept, iRemoved, theirs]), [
    kept,
    theirs,
    mine,
  ]);
});

test("the changes of one gesture are undone together", () => {
  const list = new MarkList([line(0)], 10, () => undefined);
  list.add(line(0.25), "drag");
  list.update(() => line(0.5), "drag");
  list.undo();
  deepEqual([list.marks, list.canUndo], [[line(0)], false]);
});

test("a full list takes no more marks", () => {
  const list = new MarkList([line(0)], 1, () => undefined);
  list.add(line(0.25));
  equal(list.marks.length, 1);
});
