import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { ringsOf } from "../map/geometry";
import { boundsOf } from "../map/view";

test("a box across the antimeridian keeps its width", () => {
  deepEqual(boundsOf([179, -1, -179, 1]).flat(), [-1, 179, 1, 181]);
});

test("a ring across the antimeridian stays in one piece", () => {
  const ring = [179, -179, 179].map((longitude, latitude) => [longitude, latitude]);
  deepEqual(ringsOf({ type: "MultiPolygon", coordinates: [[ring]] }, 179).flat(3), [0, 179, 1, 181, 2, 179]);
});
