import { useEffect, useState } from "react";
import type { Project } from "../../shared/api-types";
import { markIfExpired } from "../account/server";
import { Picture } from "../feed/Picture";
import * as format from "../format";
import { loadJobPicture } from "../jobs/job-pictures";
import { isOnline } from "../outbox/schedule";
import { stored } from "../state";
import { readRecord } from "../storage/database";
import { isUnderWay, isVerdict } from "../storage/decisions";
import { jobCacheRevision } from "../storage/job-caches";
import type { Account } from "../storage/records/account";
import { text } from "../text";
import { contentsOf } from "../text/phrases";
import { useLoaded, useObserved } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { VideoMark } from "../videos/VideoMark";
import { DecisionSheet, headingOf } from "./DecisionSheet";
import { fetchWorkList } from "./work-list";

const words = text.review;

/** The reports that wait for a decision, oldest first. */
export function ReviewSheet(props: { account: Account; project: Project; onClose(): void }): JSX.Element {
  const { account, project, onClose } = props;
  const decisions = useObserved(stored).decisions.filter((decision) => decision.project === project.slug);
  const [online, unsent] = [useObserved(isOnline), decisions.filter(isUnderWay).length];
  const { value: list } = useLoaded(
    () => readRecord("workLists", [account.user.id, project.slug]),
    useObserved(jobCacheRevision),
  );
  useEffect(() => {
    if (online && unsent === 0 && !account.isExpired)
      fetchWorkList(account, project.slug).catch((error: unknown) => markIfExpired(error, account.token));
  }, [online, unsent === 0]);

  const waiting = (list?.reports ?? []).filter(
    ({ id, version }) => !decisions.some((made) => isVerdict(made) && made.report === id && made.version === version),
  );
  // The version is kept, so that a decision is about what the reviewer opened, even if a newer one arrives meanwhile.
  const [opened, open] = useState<(typeof waiting)[number]>();
  const isStillListed = waiting.some(({ id }) => id === opened?.id);

  return (
    <Sheet title={words.title} onClose={onClose}>
      {unsent > 0 && <output className="callout">{words.unsent({ count: unsent })}</output>}
      {list ? (
        <p className="muted">{words.waiting({ count: waiting.length + list.moreCount })}</p>
      ) : (
        (!online || account.isExpired) && <p className="muted">{words.notHere}</p>
      )}
      <ul className="report-list work-list">
        {waiting.map((report) => (
          <li key={report.id}>
            <button type="button" onClick={() => open(report)}>
              <span className="thumbnail">
                {report.photos[0] && <Picture url={report.photos[0].thumbnailURL} load={loadJobPicture} />}
                <VideoMark video={report.photos[0]?.video} />
              </span>
              <span>
                <strong>{headingOf(report)}</strong>
                <small>{[report.author, format.moment(report.at)].filter(Boolean).join(" · ")}</small>
                <small>
                  {[
                    contentsOf(report.photos),
                    report.documents?.length && text.documents.count({ count: report.documents.length }),
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </small>
              </span>
            </button>
          </li>
        ))}
      </ul>
      {opened && isStillListed && (
        <DecisionSheet
          key={opened.id}
          {...{ account, project }}
          report={opened}
          notes={decisions.filter((made) => made.report === opened.id && !made.failure && !isVerdict(made))}
          onClose={() => open(undefined)}
        />
      )}
    </Sheet>
  );
}
