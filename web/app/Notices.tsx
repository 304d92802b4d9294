import { keep, takeUnstored, unstored, unstoredOf } from "./capture/keep";
import { isRejected, newsOf } from "./outbox/outcomes";
import { download } from "./platform";
import { space } from "./sensors/space";
import { stored } from "./state";
import type { Account } from "./storage/records";
import { text } from "./text";
import { useObserved } from "./ui/hooks";
import { applyUpdate, update } from "./worker/updates";

interface Props {
  account: Account;
  onSignIn(): void;
  /** Undefined while they are being shown. */
  onShowReports?(): void;
}

/** What the user must know, whichever tab is open. */
export function Notices({ account, onSignIn, onShowReports }: Props): JSX.Element {
  const { isKeyRevoked, reports } = useObserved(stored);
  const [held, newer, { isLow }] = [useObserved(unstored), useObserved(update), useObserved(space)];
  const shots = unstoredOf(account.user.id, held);
  const refused = reports.filter(
    ({ state, voiceNote }) => state === "refused" || voiceNote?.state === "refused",
  ).length;
  const rejected = reports.filter((report) => isRejected(report, account) && report.seenNews !== newsOf(report)).length;
  const storeAgain = (): unknown => Promise.all(takeUnstored(account.user.id).map(keep));
  const saveElsewhere = (): void => {
    for (const { file, name } of takeUnstored(account.user.id)) download(file, name);
  };

  return (
    <div className="notices">
      {shots.length > 0 && (
        <Notice
          isUrgent
          message={`${text.unstored.title(shots.length)}. ${text.unstored.advice}`}
          actions={{ [text.tryAgain]: storeAgain, [text.unstored.save]: saveElsewhere }}
        />
      )}
      {account.isExpired && <Notice message={text.signIn.expired} actions={{ [text.signIn.title]: onSignIn }} />}
      {refused > 0 && onShowReports && (
        <Notice isUrgent message={text.photos.refused(refused)} actions={{ [text.photos.show]: onShowReports }} />
      )}
      {rejected > 0 && onShowReports && (
        <Notice isUrgent message={text.outcome.rejected(rejected)} actions={{ [text.photos.show]: onShowReports }} />
      )}
      {isLow && <Notice isUrgent message={text.status.storage.low} />}
      {isKeyRevoked && <Notice message={text.status.revoked} />}
      {newer && held.length === 0 && (
        <Notice message={text.update.ready} actions={{ [text.update.apply]: () => applyUpdate(newer) }} />
      )}
    </div>
  );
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
