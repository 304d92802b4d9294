import type { MapReport } from "../../shared/api-types";
import type { Position } from "../../shared/position";
import { distance } from "../core";
import { Picture } from "../feed/Picture";
import * as format from "../format";
import { text } from "../text";
import { statusName } from "../text/presets";
import { Sheet } from "../ui/Sheet";
import { loadCachedPicture } from "./picture-cache";
import { titleOf } from "./titles";

interface Props {
  reports: MapReport[];
  /** The phone's position, if it is known. */
  from?: Position;
  onChoose(id: string): void;
  onClose(): void;
}

/** The map's reports as a list, nearest first, for users who cannot see or tap the markers. */
export function MapReportList({ reports, from, onChoose, onClose }: Props): JSX.Element {
  const away = (report: MapReport): number => (from ? distance(from, report) : 0);
  const details = (report: MapReport): string =>
    from
      ? text.around.away({ length: format.length(away(report)), age: format.ago(report.created_at) })
      : format.ago(report.created_at);
  return (
    <Sheet title={text.photos.list} onClose={onClose}>
      {reports.length === 0 && <p className="empty muted">{text.feed.empty}</p>}
      <ul className="report-list">
        {[...reports]
          .sort((a, b) => away(a) - away(b))
          .map((report) => (
            <li key={report.id}>
              <button type="button" onClick={() => onChoose(report.id)}>
                <span className="thumbnail">
                  {report.thumbnail_url && <Picture url={report.thumbnail_url} load={loadCachedPicture} />}
                </span>
                <span>
                  <strong>{titleOf(report) || statusName(report.status)}</strong>
                  <small>{details(report)}</small>
                </span>
              </button>
            </li>
          ))}
      </ul>
    </Sheet>
  );
}
