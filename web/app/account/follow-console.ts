import { readSetting } from "../storage/database";
import type { Account } from "../storage/records/account";
import { allReports, isUnsent } from "../storage/reports";
import { signOut, startSession } from "./account";
import { markIfExpired } from "./server";
import { consoleSignIn, endLeftSignIns, lastSignIn, shareSignIn } from "./shared-sign-in";

let running: Promise<void> | undefined;

/** Signs the app out if the console has signed out, or someone else has signed in there. That needs no network. */
export async function followSignOut(): Promise<void> {
  const account = await readSetting("account");
  // An account without a password is left only on its user's word: its token is the only way in.
  if (!account || account.user.has_password === false || account.user.is_anonymous) return;
  if ((lastSignIn() ?? account.user.id) !== account.user.id) await signOut({ ...account, isExpired: true });
}

/** Follows a sign-out, and then passes a sign-in from the app to the console, or the other way, whichever has none. */
export function followConsole(): Promise<void> {
  running ??= followSignOut()
    .then(passSignIn)
    .catch(() => undefined)
    .finally(() => {
      running = undefined;
    });
  return running;
}

async function passSignIn(): Promise<void> {
  if (!navigator.onLine) return;
  await endLeftSignIns();
  const account = await readSetting("account");
  if (account && !account.isExpired && !account.user.is_anonymous) {
    const hasExpired = await shareSignIn(account.token).catch((error: unknown) => markIfExpired(error, account.token));
    if (!hasExpired) return;
  }
  if (account?.user.is_anonymous && (await hasUnsentReports(account))) return;
  const session = await consoleSignIn();
  // The user may have signed in by hand meanwhile.
  if (!session || (await readSetting("account"))?.token !== account?.token) return;
  if (account && !account.user.is_anonymous && account.user.id !== session.user.id)
    await signOut({ ...account, isExpired: true });
  await startSession(session);
}

/** Whether leaving the account would hold back its reports. */
const hasUnsentReports = async ({ user }: Account): Promise<boolean> =>
  (await allReports()).some((report) => report.userID === user.id && isUnsent(report));
