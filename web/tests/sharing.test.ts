import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { shareableParts } from "../shared/sharing";

const partsOf = (megabytes: number[]): number[][] =>
  shareableParts(megabytes.map((size) => ({ size: size * 2 ** 20 }) as File)).map((part) =>
    part.map(({ size }) => size / 2 ** 20),
  );

test("a part has at most 10 files and 50 MiB, and no file is left out", () => {
  deepEqual(
    partsOf(Array(21).fill(1)).map(({ length }) => length),
    [10, 10, 1],
  );
  deepEqual(partsOf([20, 30, 1, 60, 1]), [[20, 30], [1], [60], [1]]);
  deepEqual(partsOf([]), []);
});
