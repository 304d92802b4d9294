// The app and the console share one sign-in: the app keeps its token, and the console has the same in a cookie.
import { RequestError } from "../../shared/api";
import type { BrowserSignIn, Session } from "../../shared/api-types";
import { changeSetting, readSetting } from "../storage/database";
import type { Account } from "../storage/records/account";
import { call } from "./server";

/** The cookie with the id of whoever last signed in, or `ended`, which makes the server ignore the session's cookie. */
const stateCookie = "trigpoint_sign_in";

export const lastSignIn = (): string | undefined =>
  new RegExp(`(?:^|; )${stateCookie}=([^;]+)`).exec(document.cookie)?.[1];

function setLastSignIn(state: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: Safari before 18.4 has no Cookie Store API.
  document.cookie = `${stateCookie}=${state}; Path=/; Max-Age=${400 * 86_400}; SameSite=Lax`;
}

/** Signs the console in too, unless someone is signed in there. */
export const shareSignIn = (token: string): Promise<void> => call(token, "POST", "/session/cookie");

/** Makes a new sign-in the browser's latest, so that the app does not leave it for an earlier one in the console. */
export async function announceSignIn({ token, user }: Session): Promise<void> {
  await shareSignIn(token);
  if (lastSignIn() !== user.id) setLastSignIn(user.id);
}

export const consoleSignIn = async (): Promise<Session | undefined> =>
  (await call<BrowserSignIn>(undefined, "POST", "/session/token")).session;

/** Signs the console out at once, with or without a network, and notes the token for `endLeftSignIns`. */
export async function leaveSignIn({ token, user, isExpired }: Account): Promise<void> {
  // An expired sign-in is no longer the console's, where someone else may have signed in since.
  if (!user.is_anonymous && !isExpired) setLastSignIn("ended");
  await changeSetting("leftTokens", (tokens = []) => [...tokens, token]);
}

/** Ends on the server the sign-ins that the user has left. Those that cannot be ended now are kept for next time. */
export async function endLeftSignIns(): Promise<void> {
  for (const token of (await readSetting("leftTokens")) ?? []) {
    const isEnded = await call(token, "DELETE", "/session").then(
      () => true,
      (error: unknown) => error instanceof RequestError && error.status === 401,
    );
    if (isEnded) await changeSetting("leftTokens", (tokens) => tokens?.filter((other) => other !== token));
  }
}
