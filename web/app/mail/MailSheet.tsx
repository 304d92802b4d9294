import { type FormEvent, useRef, useState } from "react";
import { RequestError } from "../../shared/api";
import type { Mail, MailRequest } from "../../shared/api-types";
import { randomUUID } from "../../shared/uuid";
import { call, markIfExpired } from "../account/server";
import { isOnline } from "../outbox/schedule";
import { can } from "../state";
import { changeSetting } from "../storage/database";
import type { Account } from "../storage/records/account";
import type { LocalReport } from "../storage/records/reports";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { Field } from "../ui/Field";
import { useAttempt, useObserved } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { addressesIn, Recipients, rememberRecipients } from "./Recipients";
import { Sharing } from "./Sharing";

type Blocker = keyof typeof text.mail.obstacle;

function blockerFor(reports: LocalReport[], account: Account, hasNetwork: boolean): Blocker | undefined {
  if (!account.canSendMail) return "unavailable";
  const projects = account.projects.filter(({ slug }) => reports.some(({ project }) => project === slug));
  if (!projects.some((project) => can(project, "mail"))) return "membersOnly";
  if (!hasNetwork) return "offline";
  if (reports.some(({ state, correction }) => state !== "sent" || correction)) return "unsent";
  return new Set(reports.map(({ project }) => project)).size > 1 ? "mixed" : undefined;
}

/** Sends reports with their values, by the server's e-mail or through the phone's share sheet. */
export function MailSheet(props: { reports: LocalReport[]; account: Account; onClose(): void }): JSX.Element {
  const { reports, account, onClose } = props;
  const project = account.projects.find(({ slug }) => slug === reports[0]?.project);
  const [to, setTo] = useState("");
  const [subject, setSubject] = useState((reports.length === 1 && reports[0]?.text.title) || project?.name || "");
  const [message, setMessage] = useState("");
  const [accepted, setAccepted] = useState<Mail>();
  const { isBusy, error, attempt } = useAttempt();
  // The same mail keeps its id, so that a retry after a lost response cannot send it twice.
  const ids = useRef(new Map<string, string>()).current;
  const blocker = blockerFor(reports, account, useObserved(isOnline));

  const send = async (): Promise<void> => {
    const mail: MailRequest = { reports: reports.map(({ id }) => id), recipients: addressesIn(to), subject, message };
    const id = ids.get(JSON.stringify(mail)) ?? randomUUID();
    ids.set(JSON.stringify(mail), id);
    try {
      setAccepted(await call(account.token, "POST", `/projects/${reports[0]?.project}/mail`, { id, ...mail }));
      await rememberRecipients(account.user.id, mail.recipients);
    } catch (error) {
      await markIfExpired(error, account.token);
      if (!(error instanceof RequestError && error.code === "mail_unavailable")) throw error;
      await changeSetting("account", (now) => now && { ...now, canSendMail: false });
    }
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (!blocker) attempt(send);
  };

  return (
    <Sheet title={text.mail.open} onClose={onClose}>
      {accepted ? (
        <>
          <p className="callout" role="alert">
            {accepted.as_link ? text.mail.sentAsLink : text.mail.sent}
          </p>
          <button type="button" className="button primary" onClick={onClose}>
            {text.mail.done}
          </button>
        </>
      ) : (
        <form className="form" onSubmit={submit}>
          <p className="muted">
            {text.mail.summary({
              count: reports.flatMap(({ photos }) => photos).length,
              reports: text.report.count({ count: reports.length }),
            })}
          </p>
          {blocker ? (
            <p className="callout">{text.mail.obstacle[blocker]}</p>
          ) : (
            <Recipients userID={account.user.id} value={to} onChange={setTo} />
          )}
          <Field label={text.mail.subject} value={subject} onChange={({ target }) => setSubject(target.value)} />
          <label className="field">
            <strong>{text.mail.message}</strong>
            <textarea value={message} onChange={({ target }) => setMessage(target.value)} />
          </label>
          <Alert message={error} />
          {!blocker && (
            <button type="submit" className="button primary" disabled={isBusy}>
              {text.mail.send}
            </button>
          )}
          <Sharing {...{ reports, account, subject, message }} isOnlyWay={blocker !== undefined} />
        </form>
      )}
    </Sheet>
  );
}
