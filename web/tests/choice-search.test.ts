import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { search } from "../shared/choice-search";

test("case, accents and ligatures are ignored", () => {
  deepEqual(search(["Béton armé", "Steel", "Beton, poured"], "BETON"), ["Béton armé", "Beton, poured"]);
  deepEqual(search(["Straße", "Łódź"], "strasse"), ["Straße"]);
  deepEqual(search(["Straße", "Łódź"], "lodz"), ["Łódź"]);
});

test("every word must match, in any order", () => {
  deepEqual(search(["flat roof", "roof tile"], "roof flat"), ["flat roof"]);
});

test("an exact match comes first, and then the choices that start with the query", () => {
  deepEqual(search(["flat roof", "roof tile", "Roof"], "roof"), ["Roof", "roof tile", "flat roof"]);
});
