import type { RecordedPoint } from "../../shared/api-types";
import { valueIn } from "../../shared/field-values";
import * as format from "../format";
import type { LocalPath } from "../storage/records/fieldwork";
import { text } from "../text";
import { Facts } from "../ui/Facts";

export const pathTitle = (path: LocalPath): string => path.name || text.paths.untitled;

export function PathRow({ path, onOpen }: { path: LocalPath; onOpen(): void }): JSX.Element {
  const { shape, state } = path;
  const details = [
    format.moment(path.createdAt),
    shape && format.length(shape.length),
    shape?.area && format.area(shape.area),
  ];
  return (
    <li>
      <button type="button" className="panel" onClick={onOpen}>
        <strong>{pathTitle(path)}</strong>
        <span className={`state state-${state}`}>{text.paths.state[state]}</span>
        <small>{details.filter(Boolean).join(" · ")}</small>
      </button>
    </li>
  );
}

/** The details of the path point that was tapped. */
export function PointFacts({ points, index }: { points: RecordedPoint[]; index?: number }): JSX.Element {
  const point = index === undefined ? undefined : points[index];
  if (!point || index === undefined) return <small>{text.paths.tapAPoint}</small>;
  const labels = text.camera.readout;
  return (
    <section className="panel" aria-label={text.paths.point({ number: index + 1 })}>
      <h2>{text.paths.point({ number: index + 1 })}</h2>
      <Facts
        facts={[
          [labels.latitude, format.degrees(point.latitude, 7)],
          [labels.longitude, format.degrees(point.longitude, 7)],
          [labels.accuracy, point.accuracy_m !== undefined && `±${format.length(point.accuracy_m)}`],
          [labels.altitude, point.altitude !== undefined && format.height(point.altitude)],
          [text.sheet.time, format.moment(Date.parse(point.time), "medium")],
          [text.sheet.source, valueIn(text.sheet.sources, point.source ?? "device")],
        ]}
      />
    </section>
  );
}
