import { useState } from "react";
import { distance, positionOf } from "../core";
import { Picture } from "../feed/Picture";
import type { Posts } from "../feed/usePosts";
import * as format from "../format";
import { useJobs } from "../jobs/useJobs";
import { MailSheet } from "../mail/MailSheet";
import { sendSoon } from "../outbox/schedule";
import { reading } from "../sensors/position";
import { stored } from "../state";
import type { Account } from "../storage/records/account";
import type { LocalReport } from "../storage/records/reports";
import { text } from "../text";
import { VideoMark } from "../videos/VideoMark";
import { headline, type OwnReport, pageSize } from "./own-reports";
import { Progress } from "./Progress";
import { Thumbnail } from "./Thumbnail";

interface Props {
  items: OwnReport[];
  server: Posts;
  account: Account;
  isSearching: boolean;
  onOpen(item: OwnReport): void;
}

export function ReportList({ items, server, account, isSearching, onOpen }: Props): JSX.Element | null {
  const reports = items.map(({ report }) => report);
  const { jobs } = useJobs(account, stored.get().project);
  const [shown, setShown] = useState(pageSize);
  // Undefined unless the user is selecting reports to share.
  const [selection, setSelection] = useState<string[]>();
  const [isMailing, setMailing] = useState(false);
  const selected = reports.filter(({ id }) => selection?.includes(id));
  const toggle = (id: string): void =>
    setSelection((ids = []) => (ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]));
  const waiting = reports.filter(({ state }) => state === "waiting").length;
  const trouble = server.error && <small>{`${text.photos.onlyHere} ${server.error}`}</small>;
  if (reports.length === 0) {
    if (server.isLoading) return null;
    return (
      <div className="empty">
        <h2>{isSearching ? text.form.picker.none : text.photos.empty}</h2>
        {!isSearching && <p className="muted">{text.photos.emptyAdvice}</p>}
        {trouble}
      </div>
    );
  }

  const showMore = (): void => {
    setShown(shown + pageSize);
    server.loadMore();
  };
  const details = (report: LocalReport): string => {
    const [from, to] = [reading.get().fix, positionOf(report)];
    const project =
      report.project !== account.chosen &&
      (account.projects.find(({ slug }) => slug === report.project)?.name ?? report.project);
    return [
      format.moment(report.createdAt),
      project,
      stored.get().tasks.find(({ task }) => task.id === report.task)?.task.name,
      from && to && text.photos.away({ metres: distance(from, to) }),
    ]
      .filter(Boolean)
      .join(" · ");
  };
  return (
    <>
      {waiting > 0 && (
        <p className="notice callout">
          {text.photos.unsent({ count: waiting })}
          <button type="button" className="button" onClick={sendSoon}>
            {text.photos.sendNow}
          </button>
        </p>
      )}
      <ul className="report-list">
        {items.slice(0, shown).map(({ report, remote }) => (
          <li key={report.id}>
            <button
              type="button"
              aria-pressed={selection?.includes(report.id)}
              onClick={() => (selection ? toggle(report.id) : onOpen({ report, remote }))}
            >
              {remote ? (
                <span className="thumbnail">
                  {remote.properties.photos[0] && <Picture url={remote.properties.photos[0].thumbnail_url} />}
                  <VideoMark video={report.photos[0]?.video} />
                </span>
              ) : (
                report.photos[0] && <Thumbnail photo={report.photos[0]} />
              )}
              <span>
                <strong>{headline(report, account, report.project === account.chosen ? jobs : [])}</strong>
                <small>{details(report)}</small>
                <Progress report={report} account={account} />
              </span>
            </button>
          </li>
        ))}
      </ul>
      {trouble}
      {(reports.length > shown || server.cursor) && (
        <button type="button" className="button" onClick={showMore}>
          {text.photos.more}
        </button>
      )}
      <footer className="sheet-actions list-actions">
        <button type="button" className="button" onClick={() => setSelection(selection ? undefined : [])}>
          {selection ? text.cancel : text.mail.select}
        </button>
        {selected.length > 0 && (
          <button type="button" className="button primary" onClick={() => setMailing(true)}>
            {text.mail.openFor({ count: selected.length })}
          </button>
        )}
      </footer>
      {isMailing && <MailSheet reports={selected} account={account} onClose={() => setMailing(false)} />}
    </>
  );
}
