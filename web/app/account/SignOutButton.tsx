import { unstored, unstoredOf } from "../capture/store-shot";
import { stored } from "../state";
import type { Account } from "../storage/records/account";
import { isUnsent } from "../storage/reports";
import { text } from "../text";
import { useObserved } from "../ui/hooks";
import { signOut } from "./account";

export function SignOutButton({ account }: { account: Account }): JSX.Element {
  const unsent = useUnsentCount(account);
  const leave = (): void => {
    if (account.user.has_password === false && !confirm(text.profile.confirmSignOut)) return;
    if (unsent === 0 || confirm(text.settings.confirmSignOut({ count: unsent }))) void signOut(account);
  };
  return (
    <button type="button" className="button danger" onClick={leave}>
      {text.settings.signOut}
    </button>
  );
}

/** Counts the reports, paths, answers and photos that exist only on this phone. */
export function useUnsentCount(account: Account): number {
  const { reports, paths, tasks } = useObserved(stored);
  return (
    reports.filter(isUnsent).length +
    paths.filter(({ state }) => state !== "sent").length +
    tasks.filter(({ answer }) => answer).length +
    unstoredOf(account.user.id, useObserved(unstored)).length
  );
}
