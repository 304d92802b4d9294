import { deepEqual, equal } from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { type Language, languages } from "../app/text/languages";
import type { Wording } from "../app/text/wording";
import { fill } from "../shared/fill";
import { stubGlobal } from "./support";

async function load(language: Language): Promise<Wording> {
  stubGlobal("navigator", { language: "de-DE" });
  // Imported late, because the module reads the locale as it loads.
  const { wordingOf } = await import("../app/text/wording");
  return wordingOf({ ...JSON.parse(new TextDecoder().decode(readFileSync(`locales/${language}.json`))), language });
}

test("the app offers every language that has a catalogue", () => {
  deepEqual(readdirSync("locales").sort(), languages.map((code) => `${code}.json`).sort());
});

test("a count chooses the plural form, or else the general one", async () => {
  const { camera } = await load("es");
  deepEqual(
    [1, 0, 1_000_000].map((count) => camera.send({ count })),
    ["Enviar 1 foto", "Enviar 0 fotos", "Enviar 1.000.000 fotos"],
  );
});

test("only an argument with a style is formatted, and numbered keys make a list", async () => {
  const { camera, map } = await load("en");
  equal(camera.lowResolution({ width: 1280, height: 720 }), "Low resolution: 1280 × 720");
  equal(camera.fallback({ accuracy: 1500 }), "Best fix so far: ±1,5 km");
  deepEqual(map.compassLetters, ["N", "E", "S", "W"]);
});

test("a value is never read as an argument", () => {
  equal(fill("{{one}} {{other}}", { one: "{{other}}", other: "$&" }), "{{other}} $&");
});
