import { useEffect, useState } from "react";
import { download } from "../platform";
import type { Account, LocalReport } from "../storage/records";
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
  const { isBusy, error, attempt } = useAttempt();
  const load = (): void => attempt(() => collectFiles(reports, account).then(setSharedFiles));
  // Collect them automatically only if that needs no download.
  useEffect(() => void (reports.every(({ state }) => state !== "sent") && load()), []);

  const canShare = "canShare" in navigator && (!sharedFiles || navigator.canShare({ files: sharedFiles.files }));
  const body = [message, sharedFiles?.values].filter(Boolean).join("\n\n");
  const share = ({ files }: SharedFiles): unknown =>
    navigator
      .share({ files, title: subject, text: body })
      .catch(({ name }: Error) => setShareFailed(name !== "AbortError"));
  const save = ({ files }: SharedFiles): void => {
    for (const file of [...files, new File([body], text.mail.valuesFile, { type: "text/plain" })])
      download(file, file.name);
  };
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
        <button type="button" className={className} onClick={() => share(sharedFiles)}>
          {text.mail.share}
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
