import type { english } from "./en";
import type { Language } from "./languages";
import type { Refusals } from "./refusals";

/** All that the app says. English has no `refusals`, because the server and Core word them in it. */
export type Wording = typeof english & { language: Language; refusals?: Refusals };

export type Translation = Required<Wording>;
