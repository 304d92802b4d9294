import { type FormEvent, useEffect, useState } from "react";
import { flushSync } from "react-dom";
import { AfterPhoto } from "../around/KeptPicture";
import { Similar } from "../around/Similar";
import { Season } from "../feed/Season";
import * as format from "../format";
import { Questions } from "../forms/Questions";
import { useFiling } from "../forms/useFiling";
import { MailSheet } from "../mail/MailSheet";
import type { Handover } from "../outbox/confirmation";
import { isRejected, newsOf, refreshOutcome, withdraw } from "../outbox/outcomes";
import { sendSoon } from "../outbox/schedule";
import { can, has, mayDelete, stored } from "../state";
import { batchID, batchOf, changeDrafts } from "../storage/drafts";
import type { Account, LocalReport } from "../storage/records";
import { changeReport, deletePhotos, editText, isOpenToChange, isSameText, queue } from "../storage/reports";
import { isHeld } from "../tasks/answering";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt, useObserved } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { Recorder } from "../voice/recorder";
import { VoiceNote } from "../voice/VoiceNote";
import { Audience } from "./Audience";
import { EraseButton } from "./EraseButton";
import { PhotoTile } from "./PhotoTile";
import { hasPickedPosition, lacksOwnPosition, PositionEditor } from "./PositionEditor";
import { PhotoEditing, PostOptions } from "./PostOptions";
import { Progress } from "./Progress";
import { useContent } from "./useContent";
import { Reopening } from "./Verdict";

/** One report: to finish a draft and its batch, to see what became of one, or to edit it. */
export function ReportSheet(props: {
  report: LocalReport;
  account: Account;
  onSent(handover: Handover): void;
  onClose(): void;
}): JSX.Element {
  const { report, account, onClose } = props;
  const project = account.projects.find(({ slug }) => slug === report.project);
  const { reports, tasks } = useObserved(stored);
  const batch = batchOf(report, reports);
  const { filing, hasFailed, retry } = useFiling(report, account);
  const { content, latest, change } = useContent(report, filing);
  const { isBusy, error, attempt } = useAttempt();
  const [recorder] = useState(() => new Recorder());
  const [wasTried, setTried] = useState(report.state === "refused");
  const [isMailing, setMailing] = useState(false);

  const isDraft = report.state === "draft";
  const previous = isOpenToChange(report) ? undefined : report.text;
  const isEdited = !isSameText(content, report.correction ?? report.text);
  const hasRecording = batch.some(({ voiceNote, outcome }) => voiceNote || outcome?.voice_note);
  const hasNewRecording = report.voiceNote?.state === "held";
  const isRecord = report.outcome?.locked === true;
  const isLocked = isRecord || (filing !== undefined && !can(project, "change_held_reports") && isHeld(report, tasks));
  const isDeletable = report.state === "sent" && !isLocked && mayDelete(project, report);
  const news = newsOf(report);

  useEffect(() => () => void recorder.stop(), [recorder]);
  useEffect(
    () => void changeReport(report.id, (opened) => Object.assign(opened, { wasOpened: true, seenNews: news })),
    [report.id, news],
  );
  // From now on the draft names its form, and a later version cannot ask more of it.
  useEffect(() => {
    if (filing && isDraft)
      void changeDrafts(report, (draft) => Object.assign(draft, { text: filing.start(draft.text) }));
  }, [filing]);
  useEffect(() => void (report.state === "sent" && refreshOutcome(report)), []);

  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    if (!filing) return;
    // Safari leaves the focus in a picker, with text that it has not handed over yet.
    (document.activeElement as HTMLElement | null)?.blur();
    const typed = latest();
    // What the server may have must be repeated exactly, unless it was edited.
    const isJudged = !previous || !isSameText(typed, report.correction ?? report.text);
    const judged = filing.check(typed, previous);
    if (isJudged && !judged.isAccepted) {
      flushSync(() => setTried(true));
      event.currentTarget.querySelector<HTMLElement>("[aria-invalid]")?.focus();
      return;
    }
    attempt(async () => {
      await recorder.stop();
      if (isDraft && !report.task) await filing.queue(report, typed);
      else if (!isDraft) {
        if (isJudged) await editText(report.id, judged.text);
        await Promise.all([queue(report.id), filing.noteEdit(report, typed)]);
      }
      sendSoon();
      if (isDraft) props.onSent({ batch: batchID(report) });
      onClose();
    });
  };
  const remove = async (): Promise<void> => {
    if (!confirm(report.wasSubmitted ? text.report.confirmForget : text.report.confirmDelete)) return;
    await Promise.all(batch.map(({ id }) => deletePhotos(id)));
  };
  const saveLabel = hasNewRecording && !isEdited ? text.voice.send : text.report.saveEdit;
  const action = {
    draft: report.task ? text.paths.keepForTask : text.report.send,
    refused: text.report.sendAgain,
    waiting: saveLabel,
    sent: saveLabel,
  };
  const photos = batch.flatMap((member) => member.photos.map((photo) => ({ photo, report: member })));
  const shrinkTo = isDraft && project?.settings.shrink_to_px;
  // Neither a report that would be missing from the map nor a position that is about to be published unseen may hide
  // below the form.
  const asksWhereFirst =
    isDraft &&
    ((has(project, "map") && lacksOwnPosition(report)) || (project?.is_public && batch.some(hasPickedPosition)));
  const position = <PositionEditor {...{ report, batch, project }} />;

  return (
    <Sheet
      title={isDraft ? text[has(project, "feed") ? "post" : "report"].draftTitle : format.moment(report.createdAt)}
      onClose={onClose}
    >
      <form className="form" noValidate onSubmit={submit}>
        <small>{text.projects.change(project?.name ?? report.project)}</small>
        {isDraft && project && <Season project={project} />}
        {!isDraft && <Progress report={report} account={account} />}
        {isRejected(report, account) && !isLocked && (
          <Reopening {...{ report, account }} isMending={isEdited || report.correction !== undefined} />
        )}
        {isDraft && <Similar draft={report} {...{ batch, account }} onConfirmed={() => props.onSent("sighting")} />}
        <ul className="strip">
          {photos.map((tile) => (
            <PhotoTile key={tile.photo.id} {...tile} />
          ))}
        </ul>
        {asksWhereFirst && position}
        {report.outcome?.after_url && <AfterPhoto url={report.outcome.after_url} />}
        {report.outcome?.duplicate_of && <p className="callout">{text.around.merged}</p>}
        {isDraft && project && (
          <PhotoEditing draft={report} project={project} photos={photos.map(({ photo }) => photo)} />
        )}
        {batch.length > 1 && <small>{text.report.batch(photos.length, batch.length)}</small>}
        {shrinkTo && <small>{text.camera.shrunk(shrinkTo)}.</small>}
        {hasFailed && (
          <p className="notice alert" role="alert">
            <span>{text.form.unavailable}</span>
            <button type="button" className="button" onClick={retry}>
              {text.tryAgain}
            </button>
          </p>
        )}
        {isLocked && <p className="callout">{isRecord ? text.report.locked : text.tasks.held}</p>}
        <fieldset className="form" disabled={isLocked}>
          {filing && (
            <Questions
              {...{ filing, content, isDraft }}
              judged={filing.check(content, previous)}
              isFrozen={previous !== undefined}
              isInsistent={wasTried}
              onChange={change}
            />
          )}
        </fieldset>
        {isDraft && project && <PostOptions draft={report} project={project} />}
        {(hasRecording || (can(project, "add_voice_notes") && !isLocked)) && (
          <VoiceNote
            report={batch.find(({ voiceNote }) => voiceNote) ?? batch[0] ?? report}
            {...{ account, recorder }}
          />
        )}
        {!asksWhereFirst && position}
        {!isDraft && can(project, "mail") && (
          <button type="button" className="button" disabled={isEdited} onClick={() => setMailing(true)}>
            {text.mail.open}
          </button>
        )}
        <Alert message={error} />
        {isDeletable && <EraseButton {...{ account, project }} id={report.id} />}
        <footer className="sheet-actions">
          {((isDraft && !report.task) || report.state === "refused") && (
            <Audience {...{ account, project }} drafts={batch} privateTitles={filing?.privateTitles(content)} />
          )}
          {report.state !== "sent" && (
            <button type="button" className="button danger" onClick={remove}>
              {text.report.delete}
            </button>
          )}
          {isDeletable && has(project, "map") && (
            <button
              type="button"
              className="button danger"
              onClick={() => confirm(text.around.confirmWithdraw) && attempt(() => withdraw(report, account))}
            >
              {text.around.withdraw}
            </button>
          )}
          {report.state === "sent" && report.correction && (
            <button
              type="button"
              className="button danger"
              onClick={() => editText(report.id, report.text).then(onClose)}
            >
              {text.report.discardEdit}
            </button>
          )}
          <button
            type="submit"
            className="button primary"
            hidden={isLocked && !hasNewRecording}
            disabled={isBusy || !filing || !(isEdited || isDraft || hasNewRecording || report.failure)}
          >
            {action[report.state]}
          </button>
        </footer>
      </form>
      {isMailing && <MailSheet reports={[report]} account={account} onClose={() => setMailing(false)} />}
    </Sheet>
  );
}
