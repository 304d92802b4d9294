import { deepEqual, ok } from "node:assert/strict";
import { test } from "node:test";
import { crowdsOf, spreadAround } from "../app/map/spreading";

test("pins that cover each other form a crowd, and others stay alone", () => {
  deepEqual(
    crowdsOf([0, 100, 10, 23, 130], (x) => ({ x, y: 0 })),
    [[0, 10, 23], [100], [130]],
  );
});

test("spread pins are a finger apart, however many there are", () => {
  for (let count = 2; count <= 100; count += 1) {
    const spots = spreadAround({ x: 5, y: 7 }, count);
    const gaps = spots.flatMap(([x, y], index) => spots.slice(0, index).map(([u, v]) => Math.hypot(x - u, y - v)));
    ok(spots.length === count && Math.min(...gaps) > 31.9, `${count} pins`);
  }
});
