// Translated by a language model. It says “tú”.
import type { Translation } from "../wording";
import { around } from "./around";
import { capture } from "./capture";
import { community } from "./community";
import { general } from "./general";
import { presets } from "./presets";
import { refusals } from "./refusals";
import { reports } from "./reports";
import { settings } from "./settings";
import { survey } from "./survey";

const wording: Translation = {
  language: "es",
  ...general,
  ...capture,
  ...reports,
  ...survey,
  ...settings,
  ...community,
  ...around,
  presets,
  refusals,
};
export default wording;
