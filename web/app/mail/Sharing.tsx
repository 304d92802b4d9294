import { useEffect, useState } from "react";
import { download } from "../platform";
import type { Account, LocalReport } from "../storage/records";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt } from "../ui/hooks";
import { type Parcel, pack } from "./parcel";

interface Props {
  reports: LocalReport[];
  account: Account;
  subject: string;
  message: string;
  /** The server cannot send them. */
  isOnlyWay: boolean;
}

/** Hands reports to the phone's share sheet, or saves them as files where there is none. */
export function Sharing({ reports, account, subject, message, isOnlyWay }: Props): JSX.Element {
  // Packed before the tap, because Safari shares only from within it.
  const [parcel, setParcel] = useState<Parcel>();
  const [hasShareFailed, setShareFailed] = useState(false);
  const { isBusy, error, attempt } = useAttempt();
  const load = (): void => attempt(() => pack(reports, account).then(setParcel));
  // Unasked only if it costs no download.
  useEffect(() => void (reports.every(({ state }) => state !== "sent") && load()), []);

  const canShare = "canShare" in navigator && (!parcel || navigator.canShare({ files: parcel.files }));
  const body = [message, parcel?.values].filter(Boolean).join("\n\n");
  const share = ({ files }: Parcel): unknown =>
    navigator
      .share({ files, title: subject, text: body })
      .catch(({ name }: Error) => setShareFailed(name !== "AbortError"));
  const save = ({ files }: Parcel): void => {
    for (const file of [...files, new File([body], text.mail.valuesFile, { type: "text/plain" })])
      download(file, file.name);
  };
  const className = isOnlyWay ? "button primary" : "button";

  return (
    <section className="form sharing">
      <small>{canShare ? text.mail.shareLead : text.mail.saveLead}</small>
      <Alert message={hasShareFailed ? text.mail.shareFailed : error} />
      {!parcel && (
        <button type="button" className={className} disabled={isBusy} onClick={load}>
          {isBusy ? text.mail.fetching : text.mail.fetch}
        </button>
      )}
      {parcel && canShare && (
        <button type="button" className={className} onClick={() => share(parcel)}>
          {text.mail.share}
        </button>
      )}
      {parcel && (!canShare || hasShareFailed) && (
        <button type="button" className={className} onClick={() => save(parcel)}>
          {text.mail.save}
        </button>
      )}
    </section>
  );
}
