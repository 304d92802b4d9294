import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { asTyped, isSameValues, valueIn } from "../shared/field-values";

test("values become the text that a draft holds", () => {
  deepEqual([true, false, 0, ["a", "b"], null, undefined].map(asTyped), ["yes", "no", "0", "a\nb", "", ""]);
});

test("a typed value equals its parsed form, and an empty one equals a missing one", () => {
  equal(isSameValues({ depth: "3", tags: "a\nb", note: "" }, { depth: 3, tags: ["a", "b"] }), true);
  equal(isSameValues({}, { depth: 0 }), false);
});

test("a field named constructor has no inherited value", () => equal(valueIn({}, "constructor"), undefined));
