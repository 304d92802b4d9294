import { UnsentWorkPanel } from "../outbox/SaveOutbox";
import { sendSoon } from "../outbox/schedule";
import { namedAccount } from "../state";
import type { Account } from "../storage/records/account";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { reportTo } from "./account";
import { SignInForm } from "./SignInForm";

/** The sign-in sheet for an anonymous user, or one whose sign-in has expired. */
export function SignInSheet({ account, onClose }: { account: Account; onClose(): void }): JSX.Element {
  const { isBusy, error, attempt } = useAttempt();
  const { isExpired, chosen, user } = account;
  return (
    <Sheet title={text.signIn.title} onClose={onClose}>
      {isExpired && user.is_anonymous && chosen && (
        <>
          <Alert message={error} />
          <button
            type="button"
            className="button primary"
            disabled={isBusy}
            onClick={() => attempt(() => reportTo(chosen).then(sendSoon))}
          >
            {text.signIn.anonymously}
          </button>
        </>
      )}
      <SignInForm name={namedAccount(account)?.user.name} />
      {isExpired && <UnsentWorkPanel account={account} />}
    </Sheet>
  );
}
