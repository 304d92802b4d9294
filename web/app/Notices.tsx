import type { ReactNode } from "react";
import { acknowledgeLostAccess, lostAccessMessage } from "./account/lost-access";
import { storeShot, takeUnstored, unstored, unstoredOf } from "./capture/store-shot";
import { saveFiles } from "./files/save-files";
import { awaitsThanks } from "./following/thanks";
import { UnfinishedVideos } from "./later/screens";
import { isRejected, outcomeKey } from "./outbox/outcomes";
import { recording } from "./paths/recorder";
import { receiver } from "./receiver/receiver";
import { space } from "./sensors/storage-space";
import { requestWakeLock, wakeLock } from "./sensors/wake-lock";
import { stored } from "./state";
import { unsentAttachments } from "./storage/attachments";
import { dropDecision } from "./storage/decisions";
import type { Account } from "./storage/records/account";
import type { LocalReport } from "./storage/records/reports";
import { changeReport, isMisplaced } from "./storage/reports";
import { acknowledgeLoss } from "./tasks/answering";
import { text } from "./text";
import { explain } from "./text/failures";
import { useObserved } from "./ui/hooks";
import { Notice } from "./ui/Notice";
import { applyUpdate, update } from "./worker/updates";

interface Props {
  account: Account;
  onSignIn(): void;
  /** Opens the list of reports. Undefined while that list is shown. */
  onShowReports?(): void;
  onShowPaths?(): void;
  onShowTask(id: string): void;
  onOpenReport(id: string): void;
  /** Opens a draft. Undefined on the tabs that show drafts themselves. */
  onOpenDraft?(id: string): void;
  /** Extra notices for the current tab. */
  children?: ReactNode;
}

/** The warnings and prompts that are shown above every tab. */
export function Notices(props: Props): JSX.Element {
  const { account, onSignIn, onShowReports, onShowPaths, onShowTask, onOpenReport, onOpenDraft, children } = props;
  const { isKeyRevoked, reports, tasks, paths, decisions, hasIncomingFiles } = useObserved(stored);
  const [held, newer, { isLow }] = [useObserved(unstored), useObserved(update), useObserved(space)];
  const misplaced = reports.find(isMisplaced);
  const refused = reports.filter(
    (report) =>
      report !== misplaced &&
      (report.state === "refused" ||
        report.voiceNote?.state === "refused" ||
        unsentAttachments(report).some(({ failure }) => failure)),
  ).length;
  const rejected = reports.filter(
    (report) => isRejected(report, account) && report.seenNews !== outcomeKey(report),
  ).length;
  const drafts = reports.filter(({ state, task }) => state === "draft" && !task);
  const [draft] = drafts;

  return (
    <div className="notices">
      <UnstoredNotice account={account} />
      {hasIncomingFiles && <UnfinishedVideos userID={account.user.id} />}
      {account.lostAccess?.map(
        (lost) =>
          !lost.wasSeen &&
          lost.slug !== account.chosen && (
            <Notice
              key={lost.slug}
              message={lostAccessMessage(lost)}
              actions={{ [text.ok]: () => acknowledgeLostAccess(lost) }}
            />
          ),
      )}
      {account.isExpired && <Notice message={text.signIn.expired} actions={{ [text.signIn.title]: onSignIn }} />}
      {misplaced?.failure && onShowReports && (
        <Notice
          isUrgent
          message={`${text.place.notSent} ${explain(misplaced.failure)}`}
          actions={{ [text.place.correct]: () => onOpenReport(misplaced.id) }}
        />
      )}
      <Thanks arrived={reports.filter((report) => awaitsThanks(report, account))} onOpen={onOpenReport} />
      {refused > 0 && onShowReports && (
        <Notice
          isUrgent
          message={text.photos.refused({ count: refused })}
          actions={{ [text.photos.show]: onShowReports }}
        />
      )}
      {rejected > 0 && onShowReports && (
        <Notice
          isUrgent
          message={text.outcome.rejected({ count: rejected })}
          actions={{ [text.photos.show]: onShowReports }}
        />
      )}
      {draft && onOpenDraft && (
        <Notice
          message={text.photos.drafts({ count: drafts.length })}
          actions={{ [text.photos.show]: () => onOpenDraft(draft.id) }}
        />
      )}
      {tasks.map((local) => {
        const { task, loss, failure } = local;
        if (loss)
          return (
            <Notice
              key={task.id}
              isUrgent
              message={[
                text.tasks.lost[loss]({ name: task.name }),
                local.note && text.tasks.unsentNote({ note: local.note }),
              ]
                .filter(Boolean)
                .join(" ")}
              actions={{ [text.ok]: () => acknowledgeLoss(local) }}
            />
          );
        const isRefused = failure && task.state !== "withdrawn" && task.state !== "provided";
        return (
          isRefused && (
            <Notice
              key={task.id}
              isUrgent
              message={text.tasks.notSent({ name: task.name })}
              actions={{ [text.photos.show]: () => onShowTask(task.id) }}
            />
          )
        );
      })}
      {decisions.map(
        (decision) =>
          decision.failure && (
            <Notice
              key={decision.id}
              isUrgent
              message={[
                text.review.refused({ name: decision.heading }),
                explain(decision.failure),
                decision.text && text.review.yourText({ words: decision.text }),
              ]
                .filter(Boolean)
                .join(" ")}
              actions={{ [text.ok]: () => dropDecision(decision) }}
            />
          ),
      )}
      {onShowPaths && paths.some(({ state }) => state === "refused") && (
        <Notice isUrgent message={text.paths.refused} actions={{ [text.photos.show]: onShowPaths }} />
      )}
      {onShowPaths && <RecordingNotice onShow={onShowPaths} />}
      {paths.some(({ state }) => state === "recording") && <WakeLockNotice />}
      {children}
      <ReceiverNotice />
      {isLow && <Notice isUrgent message={text.status.storage.low} />}
      {isKeyRevoked && <Notice message={text.status.revoked} />}
      {newer && held.length === 0 && !hasIncomingFiles && (
        <Notice message={text.update.ready} actions={{ [text.update.apply]: () => applyUpdate(newer) }} />
      )}
    </div>
  );
}

/** Thanks a resident for their newest report. Dismissing it dismisses the earlier ones too. */
function Thanks({ arrived, onOpen }: { arrived: LocalReport[]; onOpen(id: string): void }): JSX.Element | null {
  const [newest] = arrived;
  if (!newest) return null;
  const dismiss = (): void => {
    for (const { id } of arrived) void changeReport(id, (report) => Object.assign(report, { wasAnnounced: true }));
  };
  const follow = (): void => {
    dismiss();
    onOpen(newest.id);
  };
  const reference = newest.outcome?.reference;
  return (
    <Notice
      isGood
      message={reference ? text.following.thanksWith({ reference }) : text.following.thanks}
      actions={{ [text.following.follow]: follow, [text.ok]: dismiss }}
    />
  );
}

/** Holds the only copy of photos that could not be stored, until the user has seen them saved elsewhere. */
function UnstoredNotice({ account: { user } }: { account: Account }): JSX.Element | null {
  const shots = unstoredOf(user.id, useObserved(unstored));
  if (shots.length === 0) return null;
  const storeAgain = (): unknown => Promise.all(takeUnstored(user.id).map((shot) => storeShot(shot)));
  const save = (): void => {
    saveFiles(shots.map(({ file, name }) => new File([file], name, { type: file.type })));
    unstored.set(unstored.get().map((shot) => (shots.includes(shot) ? { ...shot, wasOffered: true } : shot)));
  };
  const wereOffered = shots.every(({ wasOffered }) => wasOffered);
  return (
    <Notice
      isUrgent
      message={`${text.unstored.title({ count: shots.length })}. ${text.unstored[wereOffered ? "look" : "advice"]}`}
      actions={{
        [text.tryAgain]: storeAgain,
        [text.unstored.save]: save,
        ...(wereOffered && { [text.unstored.found]: () => takeUnstored(user.id) }),
      }}
    />
  );
}

function WakeLockNotice(): JSX.Element | null {
  const state = useObserved(wakeLock);
  if (state === "refused") return <Notice isUrgent message={text.screenLock.refused} />;
  return state === "needsTap" ? (
    <Notice isUrgent message={text.screenLock.needsTap} actions={{ [text.screenLock.keepOn]: requestWakeLock }} />
  ) : null;
}

function RecordingNotice({ onShow }: { onShow(): void }): JSX.Element | null {
  return useObserved(recording) ? (
    <Notice message={text.paths.recording} actions={{ [text.photos.show]: onShow }} />
  ) : null;
}

/** Warns that the external receiver is lost, so that the position's source never changes unnoticed. */
function ReceiverNotice(): JSX.Element | null {
  const { known, stage } = useObserved(receiver);
  return known && stage !== "fixed" && stage !== "connecting" ? (
    <Notice isUrgent message={text.receiver.lost({ name: known.name })} />
  ) : null;
}
