import { stored } from "../state";
import type { Account } from "../storage/records/account";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt, useObserved } from "../ui/hooks";
import { countOf, saveOutbox, unsentWork } from "./outbox-file";

function SaveOutboxButton({ account }: { account: Account }): JSX.Element {
  const { isBusy, error, attempt } = useAttempt();
  return (
    <>
      <Alert message={error} />
      <button
        type="button"
        className="button"
        disabled={isBusy}
        onClick={() => attempt(() => saveOutbox(account, unsentWork(stored.get())))}
      >
        {text.settings.saveOutbox}
      </button>
    </>
  );
}

/** The part of the settings that saves unsent work. Only those who could import the file are told how. */
export function OutboxSettings({ account }: { account: Account }): JSX.Element | null {
  const all = useObserved(stored);
  if (countOf(unsentWork(all)) === 0) return null;
  const isOperator = account.user.is_admin || all.project?.role === "owner";
  return (
    <section className="panel">
      <h2>{text.settings.outbox}</h2>
      <p className="muted">{isOperator ? text.settings.outboxImport : text.settings.outboxHelp}</p>
      <SaveOutboxButton account={account} />
    </section>
  );
}

/** Offers to save unsent work as a file, when the user's sign-in or project is gone. */
export function UnsentWorkPanel({ account, project }: { account: Account; project?: string }): JSX.Element | null {
  const count = countOf(unsentWork(useObserved(stored), project));
  if (count === 0) return null;
  return (
    <section className="panel">
      <p>{text.signIn.stranded({ count })}</p>
      <SaveOutboxButton account={account} />
    </section>
  );
}
