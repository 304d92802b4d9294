import { useEffect, useState } from "react";
import { shareableParts } from "../../shared/sharing";
import { saveFiles } from "../files/save-files";
import type { Account } from "../storage/records/account";
import type { LocalReport } from "../storage/records/reports";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt } from "../ui/hooks";
import { collectFiles, type SharedFiles } from "./shared-files";

interface Props {
  reports: LocalReport[];
  account: Account;
  subject: string;
  message: string;
  /** True if the server cannot send the reports by e-mail. */
  isOnlyWay: boolean;
}

/** Hands reports to the phone's share sheet, or saves them as files where there is none. */
export function Sharing({ reports, account, subject, message, isOnlyWay }: Props): JSX.Element {
  // The files are collected before the tap, because Safari allows sharing only while handling it.
  const [sharedFiles, setSharedFiles] = useState<SharedFiles>();
  const [hasShareFailed, setShareFailed] = useState(false);
  const [part, setPart] = useState(0);
  const { isBusy, error, attempt } = useAttempt();
  const load = (): void => attempt(() => collectFiles(reports, account).then(setSharedFiles));
  // Collect them automatically only if that needs no download.
  useEffect(() => void (reports.every(({ state }) => state !== "sent") && load()), []);

  const parts = shareableParts(sharedFiles?.files ?? []);
  const canShare = "canShare" in navigator && parts.every((files) => navigator.canShare({ files }));
  const body = [message, sharedFiles?.values].filter(Boolean).join("\n\n");
  // Each part needs its own tap.
  const share = (): unknown =>
    navigator.share({ files: parts[part], title: subject, text: body }).then(
      () => setPart((part + 1) % parts.length),
      ({ name }: Error) => setShareFailed(name !== "AbortError"),
    );
  const save = ({ files }: SharedFiles): void =>
    saveFiles([...files, new File([body], text.mail.valuesFile, { type: "text/plain" })]);
  const className = isOnlyWay ? "button primary" : "button";

  return (
    <section className="form sharing">
      <small>{canShare ? text.mail.shareLead : text.mail.saveLead}</small>
      <Alert message={hasShareFailed ? text.mail.shareFailed : error} />
      {!sharedFiles && (
        <button type="button" className={className} disabled={isBusy} onClick={load}>
          {isBusy ? text.mail.fetching : text.mail.fetch}
        </button>
      )}
      {sharedFiles && canShare && (
        <button type="button" className={className} onClick={share}>
          {parts.length > 1 ? text.mail.sharePart({ number: part + 1, parts: parts.length }) : text.mail.share}
        </button>
      )}
      {sharedFiles && (!canShare || hasShareFailed) && (
        <button type="button" className={className} onClick={() => save(sharedFiles)}>
          {text.mail.save}
        </button>
      )}
    </section>
  );
}
