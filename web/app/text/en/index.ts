import { around } from "./around";
import { capture } from "./capture";
import { community } from "./community";
import { general } from "./general";
import { presets } from "./presets";
import { reports } from "./reports";
import { settings } from "./settings";
import { survey } from "./survey";

export const english = { ...general, ...capture, ...reports, ...survey, ...settings, ...community, ...around, presets };

export default { language: "en", ...english };
