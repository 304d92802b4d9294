import { stored } from "../state";
import type { Account } from "../storage/records";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt, useObserved } from "../ui/hooks";
import { isNotOnServer, saveOutbox } from "./outbox-file";

export function SaveOutboxButton({ account }: { account: Account }): JSX.Element {
  const { reports } = useObserved(stored);
  const { isBusy, error, attempt } = useAttempt();
  return (
    <>
      <Alert message={error} />
      <button
        type="button"
        className="button"
        disabled={isBusy || !reports.some(isNotOnServer)}
        onClick={() => attempt(() => saveOutbox(account, reports))}
      >
        {text.settings.saveOutbox}
      </button>
    </>
  );
}

/** Offers to save unsent reports as a file, when the user's sign-in or project is gone. */
export function UnsentWorkPanel({ account, project }: { account: Account; project?: string }): JSX.Element | null {
  const unsent = useObserved(stored).reports.filter(
    (report) => isNotOnServer(report) && report.project === (project ?? report.project),
  );
  if (unsent.length === 0) return null;
  return (
    <section className="panel">
      <p>{text.signIn.stranded({ count: unsent.length })}</p>
      <SaveOutboxButton account={account} />
    </section>
  );
}
