import { type FormEvent, useEffect, useState } from "react";
import { flushSync } from "react-dom";
import { ConsentSheet } from "../consent/ConsentSheet";
import { attachConsent, lacksConsent } from "../consent/consents";
import { ReportDocuments } from "../documents/ReportDocuments";
import { CampaignDates } from "../feed/CampaignDates";
import { ContestNote } from "../feed/ContestNote";
import { areEntriesClosed } from "../feed/contest";
import { patchPost } from "../feed/posts";
import { OwnReportNews } from "../following/OwnReportNews";
import * as format from "../format";
import { Questions } from "../forms/Questions";
import { useFormModel } from "../forms/useFormModel";
import { MailSheet } from "../mail/MailSheet";
import { MarkEditor } from "../marks/MarkEditor";
import type { SendAction } from "../outbox/confirmation";
import { isRejected, outcomeKey, refreshOutcome, withdraw } from "../outbox/outcomes";
import { sendSoon } from "../outbox/schedule";
import { AfterPhoto } from "../report-map/CachedPicture";
import { SimilarReports } from "../report-map/SimilarReports";
import { can, hasFeature, mayDelete, stored } from "../state";
import { isStill } from "../storage/attachments";
import { readSetting } from "../storage/database";
import { batchID, batchOf, changeDrafts } from "../storage/drafts";
import { hasJobs } from "../storage/job-caches";
import type { Account } from "../storage/records/account";
import type { LocalReport } from "../storage/records/reports";
import {
  changeReport,
  deletePhotos,
  editText,
  isEditableInPlace,
  isMisplaced,
  isSameText,
  queue,
} from "../storage/reports";
import { isLockedByTask } from "../tasks/answering";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt, useObserved } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { Recorder } from "../voice/recorder";
import { VoiceNote } from "../voice/VoiceNote";
import { Audience } from "./Audience";
import { EraseButton } from "./EraseButton";
import { PhotoStrip } from "./PhotoStrip";
import { hasPickedPosition, lacksOwnPosition, PositionEditor } from "./PositionEditor";
import { PhotoEditing, PostOptions } from "./PostOptions";
import { Progress } from "./Progress";
import { ReopenButton } from "./ReviewStatus";
import { SentPhotoEditing } from "./SentPhotoEditing";
import { useContent } from "./useContent";

/** The sheet for one report: finishes a draft and its batch, shows a sent report's status, or edits it. */
export function ReportSheet(props: {
  report: LocalReport;
  account: Account;
  onSent(sendAction: SendAction): void;
  onClose(): void;
}): JSX.Element {
  const { report, account, onClose } = props;
  const project = account.projects.find(({ slug }) => slug === report.project);
  const { reports, tasks } = useObserved(stored);
  const batch = batchOf(report, reports);
  const { formModel, hasFailed, retry } = useFormModel(report, account);
  const { content, latest, change } = useContent(report, formModel);
  const { isBusy, error, attempt } = useAttempt();
  const [recorder] = useState(() => new Recorder());
  const [wasTried, setTried] = useState(report.state === "refused");
  const [isMailing, setMailing] = useState(false);
  const [isAsking, setAsking] = useState(false);
  const [isCopying, setCopying] = useState(false);
  const [markedID, setMarkedID] = useState<string>();

  const isDraft = report.state === "draft";
  const previous = isEditableInPlace(report) ? undefined : report.text;
  const isEdited = !isSameText(content, report.correction ?? report.text);
  const hasRecording = batch.some(({ voiceNote, outcome }) => voiceNote || outcome?.voice_note);
  const hasNewRecording = report.voiceNote?.state === "held";
  const isRecord = report.outcome?.locked === true;
  const isHeld =
    isRecord || (formModel !== undefined && !can(project, "change_held_reports") && isLockedByTask(report, tasks));
  const isClosed = report.state === "sent" && areEntriesClosed(project);
  const isLocked = isHeld || isClosed;
  const isDeletable = report.state === "sent" && !isHeld && mayDelete(project, report);
  const hasAction = hasNewRecording || (!isLocked && (isEdited || isDraft || report.failure !== undefined));
  const news = outcomeKey(report);

  useEffect(() => () => void recorder.stop(), [recorder]);
  useEffect(
    () => void changeReport(report.id, (opened) => Object.assign(opened, { wasOpened: true, seenNews: news })),
    [report.id, news],
  );
  // Pin the draft to the current form version, so that a later version cannot require more of it.
  useEffect(() => {
    if (formModel && isDraft)
      void changeDrafts(report, (draft) => Object.assign(draft, { text: formModel.start(draft.text) }));
  }, [formModel]);
  useEffect(() => void (report.state === "sent" && refreshOutcome(report)), []);

  // Content that the server may already have must be resent unchanged, unless it was edited.
  const needsValidation = (): boolean => !previous || !isSameText(latest(), report.correction ?? report.text);
  const send = async (): Promise<void> => {
    if (!formModel) return;
    const typed = latest();
    await recorder.stop();
    if (isDraft && !report.task) await formModel.queue(report, typed);
    else if (!isDraft) {
      if (needsValidation()) await editText(report.id, formModel.check(typed, previous).text);
      const current = await readSetting("account");
      if (report.state === "refused") await changeReport(report.id, (refused) => attachConsent(refused, current));
      await Promise.all([queue(report.id), formModel.noteEdit(report, typed)]);
      if (report.state === "sent") patchPost(report.id, { title: typed.title, description: typed.description });
    }
    sendSoon();
    if (isDraft) props.onSent({ batch: batchID(report) });
    onClose();
  };
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    // Enter in a field submits a form even when its button is hidden.
    if (!formModel || !hasAction) return;
    // Safari leaves the focus in a picker. Blurring makes it commit the text that was typed there.
    (document.activeElement as HTMLElement | null)?.blur();
    if (needsValidation() && !formModel.check(latest(), previous).isAccepted) {
      flushSync(() => setTried(true));
      event.currentTarget.querySelector<HTMLElement>("[aria-invalid]")?.focus();
      return;
    }
    if ((isDraft || report.state === "refused") && lacksConsent(project, account)) setAsking(true);
    else attempt(send);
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
  const marked = photos.find(({ photo }) => photo.id === markedID);
  const shrinkTo = isDraft && project?.settings.shrink_to_px;
  // Show the position above the form if it is missing from a map report, or would be published from a picked file.
  const showsPositionFirst =
    isDraft &&
    ((hasFeature(project, "map") && lacksOwnPosition(report)) || (project?.is_public && batch.some(hasPickedPosition)));
  const position = <PositionEditor {...{ report, batch, project }} />;

  return (
    <Sheet
      title={
        isDraft ? text[hasFeature(project, "feed") ? "post" : "report"].draftTitle : format.moment(report.createdAt)
      }
      question={!isDraft && isEdited ? text.report.confirmDiscard : undefined}
      onClose={onClose}
    >
      <form className="form" noValidate onSubmit={submit}>
        <small>{text.projects.change({ name: project?.name ?? report.project })}</small>
        {isDraft && project && <CampaignDates project={project} />}
        {isDraft && project && <ContestNote project={project} />}
        {!isDraft && <Progress report={report} account={account} />}
        {isMisplaced(report) && position}
        {report.state === "sent" && <OwnReportNews {...{ report, project }} />}
        {isRejected(report, account) && !isLocked && (
          <ReopenButton {...{ report, account }} hasUnsentEdit={isEdited || report.correction !== undefined} />
        )}
        {isDraft && (
          <SimilarReports draft={report} {...{ batch, account }} onConfirmed={() => props.onSent("sighting")} />
        )}
        {report.shot && <strong>{text.jobs.shot({ name: report.shot })}</strong>}
        {(report.before || report.beforeOwn) && <strong>{text.jobs.paired}</strong>}
        <PhotoStrip photos={photos} onMark={hasJobs(project) && can(project, "annotate") ? setMarkedID : undefined} />
        {showsPositionFirst && position}
        {report.outcome?.after_url && <AfterPhoto url={report.outcome.after_url} />}
        {report.outcome?.duplicate_of && <p className="callout">{text.around.merged}</p>}
        {isDraft && project && (
          <PhotoEditing draft={report} project={project} photos={photos.map(({ photo }) => photo).filter(isStill)} />
        )}
        {report.state === "sent" && !isLocked && project && hasFeature(project, "hide_faces") && (
          <SentPhotoEditing {...{ report, project }} />
        )}
        {batch.length > 1 && (
          <small>
            {text.report.batch({ count: photos.length, reports: text.report.count({ count: batch.length }) })}
          </small>
        )}
        {shrinkTo && <small>{text.camera.shrunk({ pixels: shrinkTo })}.</small>}
        {hasFailed && (
          <p className="notice alert" role="alert">
            <span>{text.form.unavailable}</span>
            <button type="button" className="button" onClick={retry}>
              {text.tryAgain}
            </button>
          </p>
        )}
        {isLocked && (
          <p className="callout">{isRecord ? text.report.locked : isHeld ? text.tasks.held : text.contest.closed}</p>
        )}
        <fieldset className="form" disabled={isLocked}>
          {formModel && (
            <Questions
              {...{ account, report, formModel, content, isDraft }}
              validated={formModel.check(content, previous)}
              isFrozen={previous !== undefined}
              showsAllErrors={wasTried}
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
        <ReportDocuments {...{ batch, isCopying }} mayAdd={isDraft && can(project, "attach")} onCopying={setCopying} />
        {!showsPositionFirst && !isMisplaced(report) && position}
        {!isDraft && can(project, "mail") && (
          <button type="button" className="button" disabled={isEdited} onClick={() => setMailing(true)}>
            {text.mail.open}
          </button>
        )}
        <Alert message={error} />
        {isDeletable && <EraseButton {...{ account, project }} id={report.id} />}
        <footer className="sheet-actions">
          {((isDraft && !report.task) || report.state === "refused") && (
            <Audience {...{ account, project }} drafts={batch} privateTitles={formModel?.privateTitles(content)} />
          )}
          {report.state !== "sent" && (
            <button type="button" className="button danger" onClick={remove}>
              {text.report.delete}
            </button>
          )}
          {isDeletable && hasFeature(project, "map") && (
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
            hidden={!hasAction}
            disabled={isBusy || isCopying || !formModel}
          >
            {action[report.state]}
          </button>
        </footer>
      </form>
      {isAsking && project && (
        <ConsentSheet
          {...{ account, project }}
          refused={report.entrant}
          onSend={send}
          onClose={() => setAsking(false)}
        />
      )}
      {marked && <MarkEditor key={markedID} {...marked} onClose={() => setMarkedID(undefined)} />}
      {isMailing && <MailSheet reports={[report]} account={account} onClose={() => setMailing(false)} />}
    </Sheet>
  );
}
