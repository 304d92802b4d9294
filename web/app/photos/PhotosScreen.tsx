import { useEffect, useState } from "react";
import { OwnPosts } from "../feed/OwnPosts";
import { purgeErasedReports } from "../outbox/erasures";
import { refreshOutcomes } from "../outbox/outcomes";
import type { OwnPath } from "../paths/own-paths";
import { can, hasFeature } from "../state";
import { isReviewedInApp } from "../storage/job-caches";
import type { Account } from "../storage/records/account";
import type { LocalReport } from "../storage/records/reports";
import { isUnsent } from "../storage/reports";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt } from "../ui/hooks";
import { OwnMap } from "./OwnMap";
import { keepOnPhone, type OwnReport, useOwnReports } from "./own-reports";
import { ReportList } from "./ReportList";

interface Props {
  reports: LocalReport[];
  account: Account;
  onOpen(id: string): void;
  onOpenPath(path: OwnPath): void;
  onReview(): void;
}

export function PhotosScreen({ reports, account, onOpen, onOpenPath, onReview }: Props): JSX.Element {
  const project = account.projects.find(({ slug }) => slug === account.chosen);
  const hasFeed = hasFeature(project, "feed");
  const views = hasFeed ? (["posts", "list", "map"] as const) : (["list", "map"] as const);
  // Start with the list if something is unsent, because that needs attention.
  const [view, setView] = useState<"posts" | "list" | "map">(hasFeed && !reports.some(isUnsent) ? "posts" : "list");
  const [search, setSearch] = useState("");
  const { items, server } = useOwnReports(reports, account, view === "posts" ? undefined : project, search);
  const { error, attempt } = useAttempt();
  useEffect(() => void Promise.all([refreshOutcomes(), purgeErasedReports()]), []);

  const openReport = ({ report, remote }: OwnReport): void => {
    if (!remote) onOpen(report.id);
    // The app holds no report without a photo, such as an imported row.
    else if (report.photos.length === 0) open(`/projects/${report.project}/reports/${report.id}`, "_blank", "noopener");
    else attempt(() => keepOnPhone(report, remote, account).then(() => onOpen(report.id)));
  };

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
        {view !== "posts" && (items.length > 0 || search !== "" || server.isLoading) && (
          <input
            type="search"
            aria-label={text.photos.search}
            placeholder={text.photos.search}
            maxLength={200}
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
        )}
        <Alert message={error} />
      </header>
      {view === "list" && isReviewedInApp(project) && (
        <button type="button" className="button" onClick={onReview}>
          {text.outcome.workList}
        </button>
      )}
      {view === "list" && project && can(project, "review") && !isReviewedInApp(project) && (
        <a className="button" href={`/projects/${project.slug}/review`} target="_blank" rel="noopener">
          {text.outcome.workList}
        </a>
      )}
      {view === "posts" && project ? (
        <OwnPosts project={project} />
      ) : view === "list" ? (
        <ReportList {...{ items, server, account }} isSearching={search.trim() !== ""} onOpen={openReport} />
      ) : (
        <OwnMap {...{ items, server, account, onOpenPath }} onOpen={openReport} />
      )}
    </div>
  );
}
