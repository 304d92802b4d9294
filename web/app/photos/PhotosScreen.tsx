import { useEffect, useState } from "react";
import { valueIn } from "../../shared/field-values";
import { distance, positionOf } from "../core";
import { OwnPosts } from "../feed/OwnPosts";
import * as format from "../format";
import { MailSheet } from "../mail/MailSheet";
import { MapView } from "../map/MapView";
import { purgeErasedReports } from "../outbox/erasures";
import { refreshOutcomes } from "../outbox/outcomes";
import { sendSoon } from "../outbox/schedule";
import { reading } from "../sensors/position";
import { can, hasFeature, stored } from "../state";
import type { Account, LocalReport } from "../storage/records";
import { isUnsent } from "../storage/reports";
import { text } from "../text";
import { shownValue } from "../text/presets";
import { pinsOf } from "./PositionEditor";
import { Progress } from "./Progress";
import { Thumbnail } from "./Thumbnail";

const pageSize = 40;

interface Props {
  reports: LocalReport[];
  account: Account;
  onOpen(id: string): void;
}

/** A report's heading in the list. It starts with the project's first required value, such as a job number. */
function headline(report: LocalReport, { projects }: Account): string {
  const { title, description, fields } = report.correction ?? report.text;
  const [key = ""] = projects.find(({ slug }) => slug === report.project)?.settings.required_fields ?? [];
  const name = title || description || text.photos.untitled({ count: report.photos.length });
  return [shownValue({ key }, valueIn(fields, key)), name].filter(Boolean).join(" · ");
}

export function PhotosScreen(props: Props): JSX.Element {
  const project = props.account.projects.find(({ slug }) => slug === props.account.chosen);
  const hasFeed = hasFeature(project, "feed");
  const views = hasFeed ? (["posts", "list", "map"] as const) : (["list", "map"] as const);
  // Start with the list if something is unsent, because that needs attention.
  const [view, setView] = useState<"posts" | "list" | "map">(
    hasFeed && !props.reports.some(isUnsent) ? "posts" : "list",
  );
  useEffect(() => void Promise.all([refreshOutcomes(), purgeErasedReports()]), []);
  return (
    <div className={`screen photos-${view}`}>
      <header className="screen-heading">
        <h1>{view === "posts" ? text.post.mine : text.photos.title}</h1>
        <div className="segments">
          {views.map((name) => (
            <button key={name} type="button" aria-pressed={view === name} onClick={() => setView(name)}>
              {text.photos[name]}
            </button>
          ))}
        </div>
      </header>
      {view === "list" && project && can(project, "review") && (
        <a className="button" href={`/projects/${project.slug}/review`} target="_blank" rel="noopener">
          {text.outcome.workList}
        </a>
      )}
      {view === "posts" && project ? (
        <OwnPosts project={project} />
      ) : view === "list" ? (
        <ReportList {...props} />
      ) : (
        <MapView
          pins={props.reports.flatMap((report) => pinsOf(report, headline(report, props.account)))}
          onChoose={props.onOpen}
        />
      )}
    </div>
  );
}

function ReportList({ reports, account, onOpen }: Props): JSX.Element {
  const [shown, setShown] = useState(pageSize);
  // Undefined unless the user is selecting reports to share.
  const [selection, setSelection] = useState<string[]>();
  const [isMailing, setMailing] = useState(false);
  const selected = reports.filter(({ id }) => selection?.includes(id));
  const toggle = (id: string): void =>
    setSelection((ids = []) => (ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]));
  const waiting = reports.filter(({ state }) => state === "waiting").length;
  if (reports.length === 0) {
    return (
      <div className="empty">
        <h2>{text.photos.empty}</h2>
        <p className="muted">{text.photos.emptyAdvice}</p>
      </div>
    );
  }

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
        {reports.slice(0, shown).map((report) => (
          <li key={report.id}>
            <button
              type="button"
              aria-pressed={selection?.includes(report.id)}
              onClick={() => (selection ? toggle : onOpen)(report.id)}
            >
              {report.photos[0] && <Thumbnail photo={report.photos[0]} />}
              <span>
                <strong>{headline(report, account)}</strong>
                <small>{details(report)}</small>
                <Progress report={report} account={account} />
              </span>
            </button>
          </li>
        ))}
      </ul>
      {reports.length > shown && (
        <button type="button" className="button" onClick={() => setShown(shown + pageSize)}>
          {text.photos.more}
        </button>
      )}
      <footer className="sheet-actions list-actions">
        <button type="button" className="button" onClick={() => setSelection(selection ? undefined : [])}>
          {selection ? text.cancel : text.mail.select}
        </button>
        {selection && (
          <button
            type="button"
            className="button primary"
            disabled={selected.length === 0}
            onClick={() => setMailing(true)}
          >
            {text.mail.openFor({ count: selected.length })}
          </button>
        )}
      </footer>
      {isMailing && <MailSheet reports={selected} account={account} onClose={() => setMailing(false)} />}
    </>
  );
}
