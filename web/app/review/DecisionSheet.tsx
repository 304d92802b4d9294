import { useRef, useState } from "react";
import type { Project } from "../../shared/api-types";
import { randomUUID } from "../../shared/uuid";
import { DocumentList } from "../documents/DocumentList";
import * as format from "../format";
import { readForms } from "../forms/form-store";
import { EarlierPicture } from "../jobs/EarlierPicture";
import { subjectOf } from "../jobs/headings";
import { labelOf } from "../jobs/job-numbers";
import { limit } from "../limits";
import { sendSoon } from "../outbox/schedule";
import { putRecord } from "../storage/database";
import type { Account } from "../storage/records/account";
import type { Decision, WaitingReport } from "../storage/records/jobs";
import { text } from "../text";
import { contentsOf } from "../text/phrases";
import { fieldName, shownValue } from "../text/presets";
import { Alert } from "../ui/Alert";
import { Facts } from "../ui/Facts";
import { useAttempt, useLoaded } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";

const words = text.review;

export const headingOf = ({ job, title, shot, fields, photos }: WaitingReport): string =>
  [job && labelOf(job), title || subjectOf(shot, fields)].filter(Boolean).join(" · ") || contentsOf(photos);

interface Props {
  account: Account;
  project: Project;
  report: WaitingReport;
  /** The user's messages and internal notes about the report. */
  notes: Decision[];
  onClose(): void;
}

/** One report of the work list, with the ways to decide on it. */
export function DecisionSheet({ account, project, report, notes, onClose }: Props): JSX.Element {
  const [typed, setTyped] = useState("");
  const [lacksText, setLacksText] = useState(false);
  const box = useRef<HTMLTextAreaElement>(null);
  const { isBusy, error, attempt } = useAttempt();
  const asked = useLoaded(() => readForms(project), project.id).value?.forms.flatMap(({ fields }) => fields);
  const heading = headingOf(report);

  const decide = (action: Decision["action"]): void => {
    const isLacking = action !== "approve" && !typed.trim();
    setLacksText(isLacking);
    if (isLacking) {
      box.current?.focus();
      return;
    }
    attempt(async () => {
      const about = { project: project.slug, report: report.id, version: report.version, heading };
      const made = { id: randomUUID(), userID: account.user.id, at: Date.now(), action, text: typed.trim() };
      await putRecord("decisions", { ...about, ...made });
      sendSoon();
      setTyped("");
      if (action === "approve" || action === "reject") onClose();
    });
  };
  const button = (action: Decision["action"], style = ""): JSX.Element => (
    <button type="button" className={`button ${style}`} disabled={isBusy} onClick={() => decide(action)}>
      {words.actions[action]}
    </button>
  );
  const values = Object.entries(report.fields).map(([key, value]): [string, string] => [
    fieldName(key, asked?.find((field) => field.key === key)?.label || undefined),
    shownValue({ key }, value),
  ]);

  return (
    <Sheet title={heading} onClose={onClose}>
      <small>{[report.author, format.moment(report.at)].filter(Boolean).join(" · ")}</small>
      {report.photos.map((photo, index) => (
        <EarlierPicture
          key={photo.id}
          earlier={{ title: heading, at: report.at, photo }}
          alt={(photo.video ? text.video.numbered : text.tasks.photoOf)({
            number: index + 1,
            photos: report.photos.length,
          })}
        />
      ))}
      <DocumentList documents={report.documents} />
      {report.description && <p className="prose">{report.description}</p>}
      <Facts facts={values} />
      {report.hasVoiceNote && (
        <a href={`/projects/${project.slug}/reports/${report.id}`} target="_blank" rel="noopener">
          {words.voiceNote}
        </a>
      )}
      {notes.map((note) => (
        <p key={note.id} className="review">
          <span className="prose">{note.text}</span>
          <small>
            {note.action === "note" ? words.message : words.internal} ·{" "}
            {text.photos.state[note.isSent ? "sent" : "waiting"]}
          </small>
        </p>
      ))}
      <label className="field">
        <strong>{words.text}</strong>
        <textarea
          ref={box}
          maxLength={limit("maxText")}
          aria-invalid={lacksText || undefined}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <small>{words.textHelp}</small>
      </label>
      <Alert message={lacksText ? words.needsText : error} />
      <footer className="sheet-actions">
        <div className="button-row">
          {button("note")}
          {button("internal_note")}
        </div>
        {button("reject", "danger")}
        {button("approve", "primary")}
      </footer>
    </Sheet>
  );
}
