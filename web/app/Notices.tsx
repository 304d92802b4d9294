import type { ReactNode } from "react";
import { storeShot, takeUnstored, unstored, unstoredOf } from "./capture/store-shot";
import { isRejected, outcomeKey } from "./outbox/outcomes";
import { recording } from "./paths/recorder";
import { download } from "./platform";
import { receiver } from "./receiver/receiver";
import { space } from "./sensors/storage-space";
import { stored } from "./state";
import type { Account } from "./storage/records";
import { acknowledgeLoss } from "./tasks/answering";
import { text } from "./text";
import { useObserved } from "./ui/hooks";
import { applyUpdate, update } from "./worker/updates";

interface Props {
  account: Account;
  onSignIn(): void;
  /** Opens the list of reports. Undefined while that list is shown. */
  onShowReports?(): void;
  onShowPaths?(): void;
  onShowTask(id: string): void;
  /** Opens a draft. Undefined on the tabs that show drafts themselves. */
  onOpenDraft?(id: string): void;
  /** Extra notices for the current tab. */
  children?: ReactNode;
}

/** The warnings and prompts that are shown above every tab. */
export function Notices(props: Props): JSX.Element {
  const { account, onSignIn, onShowReports, onShowPaths, onShowTask, onOpenDraft, children } = props;
  const { isKeyRevoked, reports, tasks, paths } = useObserved(stored);
  const [held, newer, { isLow }] = [useObserved(unstored), useObserved(update), useObserved(space)];
  const shots = unstoredOf(account.user.id, held);
  const refused = reports.filter(
    ({ state, voiceNote }) => state === "refused" || voiceNote?.state === "refused",
  ).length;
  const rejected = reports.filter(
    (report) => isRejected(report, account) && report.seenNews !== outcomeKey(report),
  ).length;
  const drafts = reports.filter(({ state, task }) => state === "draft" && !task);
  const [draft] = drafts;
  const storeAgain = (): unknown => Promise.all(takeUnstored(account.user.id).map(storeShot));
  const saveElsewhere = (): void => {
    for (const { file, name } of takeUnstored(account.user.id)) download(file, name);
  };

  return (
    <div className="notices">
      {shots.length > 0 && (
        <Notice
          isUrgent
          message={`${text.unstored.title({ count: shots.length })}. ${text.unstored.advice}`}
          actions={{ [text.tryAgain]: storeAgain, [text.unstored.save]: saveElsewhere }}
        />
      )}
      {account.isExpired && <Notice message={text.signIn.expired} actions={{ [text.signIn.title]: onSignIn }} />}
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
      {onShowPaths && paths.some(({ state }) => state === "refused") && (
        <Notice isUrgent message={text.paths.refused} actions={{ [text.photos.show]: onShowPaths }} />
      )}
      {onShowPaths && <RecordingNotice onShow={onShowPaths} />}
      {children}
      <ReceiverNotice />
      {isLow && <Notice isUrgent message={text.status.storage.low} />}
      {isKeyRevoked && <Notice message={text.status.revoked} />}
      {newer && held.length === 0 && (
        <Notice message={text.update.ready} actions={{ [text.update.apply]: () => applyUpdate(newer) }} />
      )}
    </div>
  );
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

function Notice(props: { message: string; isUrgent?: boolean; actions?: Record<string, () => void> }): JSX.Element {
  return (
    <p className={`notice ${props.isUrgent ? "alert" : "callout"}`} role="alert">
      <span>{props.message}</span>
      {Object.entries(props.actions ?? {}).map(([label, run]) => (
        <button key={label} type="button" className="button" onClick={run}>
          {label}
        </button>
      ))}
    </p>
  );
}
