import type { MapReport } from "../../shared/api-types";
import { distance, positionOf } from "../core";
import * as format from "../format";
import { sendSoon } from "../outbox/schedule";
import type { Account } from "../storage/records/account";
import type { LocalReport } from "../storage/records/reports";
import { deletePhotos } from "../storage/reports";
import { text } from "../text";
import { CachedPicture } from "./CachedPicture";
import { queueSighting } from "./sightings";
import { useSimilarReports } from "./useCachedReports";

const words = text.around;

/** Offers to confirm an open report instead of sending the drafts of a batch. */
export function SimilarReports(props: {
  draft: LocalReport;
  batch: LocalReport[];
  account: Account;
  onConfirmed(): void;
}): JSX.Element | null {
  const { draft, batch, account, onConfirmed } = props;
  const [similar, position] = [useSimilarReports(draft, account), positionOf(draft)];
  if (!similar?.length || !position) return null;
  // The distance to a rounded position is misleading, so it is not shown.
  const isRounded = account.projects.find(({ slug }) => slug === draft.project)?.settings.community?.rounding_m;
  const about = (report: MapReport): string =>
    isRounded
      ? format.ago(report.created_at)
      : words.away({ length: format.length(distance(report, position)), age: format.ago(report.created_at) });
  const confirm = async (id: string): Promise<void> => {
    await queueSighting(id, draft.project, account);
    onConfirmed();
    await Promise.all(batch.map((member) => deletePhotos(member.id)));
    sendSoon();
  };
  return (
    <section className="panel similar">
      <h2>{words.similar}</h2>
      <small>{words.similarLead}</small>
      <ul>
        {similar.slice(0, 5).map((report) => (
          <li key={report.id}>
            {report.thumbnail_url && <CachedPicture url={report.thumbnail_url} alt={words.photo} />}
            <div>
              <small>{about(report)}</small>
              <button type="button" className="button" onClick={() => confirm(report.id)}>
                {words.stillThere}
              </button>
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
