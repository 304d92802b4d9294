import type { FormEvent } from "react";
import type { Project } from "../../shared/api-types";
import type { Account } from "../storage/records/account";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt, useLoaded } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { EntrantFields, entrantIn } from "./EntrantFields";
import { fetchEntrant, sendEntrant } from "./entrant";

/** Lets an entrant correct their name and contact. */
export function EntrantSheet({
  account,
  project,
  onClose,
}: {
  account: Account;
  project: Project;
  onClose(): void;
}): JSX.Element {
  const given = useLoaded(() => fetchEntrant(account, project), project.id);
  const { isBusy, error, attempt } = useAttempt();
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const entrant = entrantIn(event.currentTarget);
    attempt(() => sendEntrant(entrant, account, project).then(onClose));
  };
  return (
    <Sheet title={text.contest.details} onClose={onClose}>
      <Alert message={error ?? given.error} />
      {given.value && (
        <form className="form" onSubmit={submit}>
          <EntrantFields given={given.value} />
          <button type="submit" className="button primary" disabled={isBusy}>
            {text.report.saveEdit}
          </button>
        </form>
      )}
    </Sheet>
  );
}
