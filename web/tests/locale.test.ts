import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { preferredLanguage } from "../app/text/languages";
import { stubGlobal } from "./support";

test("the first of the browser's languages that the app has is chosen, or else English", () => {
  stubGlobal("navigator", { languages: ["fi", "es-AR", "de", "en"] });
  equal(preferredLanguage(), "es");
  stubGlobal("navigator", { languages: ["fi-FI"] });
  equal(preferredLanguage(), "en");
});

test("a phone in the United States gets feet, miles and acres", async () => {
  stubGlobal("navigator", { language: "en-US" });
  // Imported late, because the module reads the locale as it loads.
  const format = await import("../app/format");
  deepEqual([format.length(3.048), format.length(2414), format.area(4046.856)], ["10 ft", "1.5 mi", "1 ac"]);
  deepEqual([format.angle(359.7), format.duration(65)], ["0°", "1:05"]);
});
