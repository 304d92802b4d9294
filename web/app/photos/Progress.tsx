import { whyLost } from "../account/lost-access";
import { useFormModel } from "../forms/useFormModel";
import { sending } from "../outbox/sender";
import { leadingPhotos, unsentAttachments } from "../storage/attachments";
import type { Account } from "../storage/records/account";
import type { Failure, LocalReport } from "../storage/records/reports";
import { text } from "../text";
import { explain } from "../text/failures";
import { contentsOf, withheldLabel } from "../text/phrases";
import { useObserved } from "../ui/hooks";
import { ReviewStatus } from "./ReviewStatus";

interface Props {
  report: LocalReport;
  account: Account;
}

/** Shows a report's sending state, and the reason if sending has failed. */
export function Progress({ report, account }: Props): JSX.Element {
  const progress = useObserved(sending);
  const [photos, { failure, voiceNote }] = [leadingPhotos(report), report];
  const attachments = report.state === "sent" ? unsentAttachments(report) : [];
  const due = attachments.filter((file) => !file.failure);
  // A report is not called sent while a video or a document of it is only on the phone.
  const resting = due.length > 0 ? "waiting" : attachments.length > 0 ? "refused" : report.state;
  const state = progress?.id === report.id && resting === "waiting" ? "sending" : resting;
  const videos = due.filter(({ video }) => video).length;
  const arrived = photos.filter(({ isUploaded }) => isUploaded).length;
  const allPhotos = contentsOf(photos);
  const notes = [
    report.state === "waiting" &&
      arrived > 0 &&
      photos.length > 1 &&
      `${text.photos.arrived({ count: arrived, photos: allPhotos })}.`,
    report.state === "sent" && report.correction && text.photos.editWaiting,
    report.state === "sent" && voiceNote && !voiceNote.failure && text.voice.unsent,
    attachments.length > 0 && text.attachments.reportArrived,
    videos > 0 && text.video.unsent({ count: videos }),
    due.length > videos && text.documents.unsent({ count: due.length - videos }),
    ...attachments.map(({ name, failure }) => failure && text.attachments.refused({ name, reason: explain(failure) })),
    report.outcome?.awaits_release && text.around.awaitsRelease,
    voiceNote?.failure && text.voice.refused({ reason: explain(voiceNote.failure) }),
  ].filter(Boolean);
  return (
    <span className="progress">
      <span className={`state state-${state}`}>{text.photos.state[state]}</span>
      {state === "sending" && <progress value={progress?.fraction} aria-label={text.photos.state.sending} />}
      <ReviewStatus {...{ report, account }} />
      {report.outcome?.withheld === "removed" && <small>{withheldLabel(report.outcome)}</small>}
      {notes.length > 0 && <small>{notes.join(" ")}</small>}
      {failure && state !== "sending" && <Reason {...{ report, account, failure }} />}
    </span>
  );
}

function Reason({ report, account, failure }: Props & { failure: Failure }): JSX.Element {
  const { formModel } = useFormModel(report, account);
  const title = failure.field && formModel?.titleOf(failure.field, report.correction ?? report.text);
  const isFinal = failure.isFinal || report.state === "refused";
  const lost = (failure.status === 403 || failure.status === 404) && whyLost(account, report.project);
  return <small>{[lost || explain(failure, title), ...(isFinal ? [] : [text.photos.willRetry])].join(" ")}</small>;
}
