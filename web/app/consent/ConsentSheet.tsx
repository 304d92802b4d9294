import { type FormEvent, useState } from "react";
import type { Entrant, Project } from "../../shared/api-types";
import type { Account } from "../storage/records/account";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { consentIn, lacksEntrant, noteConsent, termsToAccept } from "./consents";
import { EntrantFields, entrantIn } from "./EntrantFields";
import { trySendingEntrant } from "./entrant";
import { TermsField } from "./TermsField";

interface Props {
  account: Account;
  project: Project;
  /** What the user gave before, if the server has refused it. */
  refused?: Entrant;
  onSend(): Promise<unknown>;
  onClose(): void;
}

/** Asks for what a project needs before a report can be sent to it. It needs no network. */
export function ConsentSheet({ account, project, refused, onSend, onClose }: Props): JSX.Element {
  // Fixed when the sheet opens, so that nothing counts as accepted that was not shown.
  const [{ terms, hasChanged, asksEntrant }] = useState(() => ({
    terms: termsToAccept(project, account),
    hasChanged: consentIn(project, account).terms !== undefined,
    asksEntrant: lacksEntrant(project, account),
  }));
  const { isBusy, error, attempt } = useAttempt();
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const entrant = asksEntrant ? entrantIn(event.currentTarget) : undefined;
    attempt(async () => {
      const isWaiting = entrant && !(await trySendingEntrant(entrant, account, project));
      await noteConsent(account.user.id, project, {
        ...(terms !== undefined && { terms }),
        ...(isWaiting && { entrant }),
      });
      await onSend();
      onClose();
    });
  };
  const lead = (hasChanged ? text.terms.changed : text.terms.lead)({ project: project.name });

  return (
    <Sheet title={text.terms.title} onClose={onClose}>
      <form className="form" onSubmit={submit}>
        {asksEntrant && <p>{text.contest.lead}</p>}
        {asksEntrant && <EntrantFields given={refused} />}
        {terms !== undefined && <p>{lead}</p>}
        <TermsField project={project} version={terms} />
        <Alert message={error} />
        <button type="submit" className="button primary" disabled={isBusy}>
          {text.report.send}
        </button>
      </form>
    </Sheet>
  );
}
