import { positionOf } from "../core";
import * as format from "../format";
import type { Pin } from "../map/field-map";
import { MapView } from "../map/MapView";
import { isPositionDenied, reading } from "../sensors/position";
import { changeDrafts } from "../storage/drafts";
import type { LocalReport, Position } from "../storage/records";
import { text } from "../text";
import { useObserved } from "../ui/hooks";

export function pinsOf(report: LocalReport, title: string): Pin[] {
  const position = positionOf(report);
  const headings = report.photos.flatMap(({ heading }) => heading ?? []);
  return position
    ? [{ id: report.id, title, latitude: position.latitude, longitude: position.longitude, headings }]
    : [];
}

/** As far as the phone knows: only the server reads a picked photo's. */
export const lacksOwnPosition = (report: LocalReport): boolean => report.photos.every((photo) => !photo.position);

/** Where a report is. Until it is sent, a missing position can be supplied and, if the project allows, corrected. */
export function PositionEditor({ report, allowsManual }: { report: LocalReport; allowsManual: boolean }): JSX.Element {
  const [{ fix }, isDenied] = [useObserved(reading), useObserved(isPositionDenied)];
  const position = positionOf(report);
  const isDraft = report.state === "draft";
  const lacksOwn = lacksOwnPosition(report);
  const isPicked = report.photos.some(({ method }) => method === "picked");

  const set = (chosen?: Position, source: "device" | "manual" = "manual"): void =>
    void changeDrafts(report, (draft) => {
      draft.position = chosen && { latitude: chosen.latitude, longitude: chosen.longitude, source };
    });

  return (
    <section className="place">
      <strong>{text.place.title}</strong>
      {isDraft && lacksOwn && <small>{isPicked ? text.place.pickedLead : text.place.noneLead}</small>}
      {isDraft && lacksOwn && (
        <button
          type="button"
          className="button"
          disabled={!fix}
          aria-pressed={report.position?.source === "device"}
          onClick={() => set(fix, "device")}
        >
          {fix ? text.place.here : isDenied ? text.place.denied : text.place.noFix}
        </button>
      )}
      {isDraft && allowsManual && <small>{text.place.pinHint}</small>}
      {(isDraft || position) && (
        <MapView pins={pinsOf(report, text.place.title)} onTap={isDraft && allowsManual ? set : undefined} />
      )}
      <div className="place-summary">
        <span>
          {position
            ? format.position(position)
            : isPicked && report.state !== "sent"
              ? text.place.own
              : text.place.none}
          {report.position && !report.confirmedPosition && <small>{text.place.source[report.position.source]}</small>}
        </span>
        {isDraft && report.position && (
          <button type="button" className="button" onClick={() => set(undefined)}>
            {text.place.undo}
          </button>
        )}
      </div>
    </section>
  );
}
