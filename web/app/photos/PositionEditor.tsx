import type { Project } from "../../shared/api-types";
import type { Position } from "../../shared/position";
import { headingsOf, positionOf } from "../core";
import * as format from "../format";
import type { Pin } from "../map/field-map";
import { MapView } from "../map/MapView";
import { isPositionDenied, reading } from "../sensors/position";
import { can } from "../state";
import { changeDrafts } from "../storage/drafts";
import type { LocalReport } from "../storage/records/reports";
import { changeReport, isMisplaced } from "../storage/reports";
import { text } from "../text";
import { useObserved } from "../ui/hooks";

export function pinsOf(report: LocalReport, title: string): Pin[] {
  const position = positionOf(report);
  const headings = report.photos.flatMap(headingsOf);
  return position
    ? [{ id: report.id, title, latitude: position.latitude, longitude: position.longitude, headings }]
    : [];
}

export const lacksOwnPosition = (report: LocalReport): boolean => report.photos.every((photo) => !photo.position);

/** Whether the report's position comes from a picked file. Its author may not know that the file has one. */
export const hasPickedPosition = ({ photos }: LocalReport): boolean =>
  photos.find(({ position }) => position)?.method === "picked";

interface Props {
  report: LocalReport;
  /** The drafts that are sent together. Each can have its own position. */
  batch: LocalReport[];
  project?: Project;
}

/**
 * Shows a report's position. In a draft, the user can add a missing one, or correct it if the project allows. One that
 * the server has refused can always be corrected.
 */
export function PositionEditor({ report, batch, project }: Props): JSX.Element {
  const [now, isDenied] = [useObserved(reading), useObserved(isPositionDenied)];
  // A photo's record has the age of an old fix. A report's position has none.
  const fix = now.isStale && now.isFallback ? undefined : now.fix;
  const pins = batch.flatMap((member) => pinsOf(member, text.place.title));
  const [isDraft, isRefused] = [report.state === "draft", isMisplaced(report)];
  const isEditable = isDraft || isRefused;
  const [lacksOwn, isFromFile] = [batch.every(lacksOwnPosition), batch.some(hasPickedPosition)];
  const allowsManual = isRefused || (isDraft && project?.settings.capture.allows_manual_position);
  const isChosen = report.position !== undefined || report.omitsPosition;

  const choose = (position: LocalReport["position"], omitsPosition?: boolean): void => {
    const change = (one: LocalReport): unknown =>
      Object.assign(one, { position, omitsPosition, leavesPositionToServer: undefined });
    void (isDraft ? changeDrafts(report, change) : changeReport(report.id, change));
  };
  const set = ({ latitude, longitude }: Position, source: "device" | "manual" = "manual"): void =>
    choose({ latitude, longitude, source });
  const source = report.position?.source ?? (isFromFile && pins.length > 0 && "exif");
  const instead = report.place ? text.places.at({ name: report.place.name }) : text.place.none;

  return (
    <section className={isRefused ? "place tall" : "place"}>
      <strong>{text.place.title}</strong>
      {isDraft && lacksOwn && !isChosen && <small>{text.place.noneLead}</small>}
      <div className="actions">
        {(isRefused || (isDraft && (lacksOwn || (allowsManual && isFromFile)))) && (
          <button
            type="button"
            className="button"
            disabled={!fix}
            aria-pressed={report.position?.source === "device"}
            onClick={() => fix && set(fix, "device")}
          >
            {fix ? text.place.here : isDenied ? text.place.denied : text.place.noFix}
          </button>
        )}
        {isDraft && can(project, "omit_position") && (
          <button
            type="button"
            className="button"
            aria-pressed={report.omitsPosition === true}
            onClick={() => choose(undefined, !report.omitsPosition)}
          >
            {text.place.omit}
          </button>
        )}
      </div>
      {allowsManual && (isRefused || !report.omitsPosition) && <small>{text.place.pinHint}</small>}
      {(isRefused || (isDraft && !report.omitsPosition) || pins.length > 0) && (
        <MapView pins={pins} project={project} opensOnHome={isRefused} onTap={allowsManual ? set : undefined} />
      )}
      <div className="place-summary">
        <span>
          {[...new Set(pins.map(format.position))].join("\n") ||
            (report.state !== "sent" && report.leavesPositionToServer ? text.place.source.exif : instead)}
          {source && !report.confirmedPosition && <small>{text.place.source[source]}</small>}
        </span>
        {isEditable && isChosen && (
          <button type="button" className="button" onClick={() => choose(undefined)}>
            {text.place.undo}
          </button>
        )}
      </div>
      {isEditable && isChosen && !lacksOwn && <small>{text.place.staysInOriginal}</small>}
    </section>
  );
}
