import type { Position } from "../../shared/position";
import * as format from "../format";
import { attitude } from "../sensors/compass";
import { reading } from "../sensors/position";
import { text } from "../text";
import { useObserved } from "../ui/hooks";

const labels = text.camera.readout;

/** The sensors' values. Where fixes are averaged, their centroid stands beside the last one. */
export function Readout(): JSX.Element {
  const { fix, centroid, samples } = useObserved(reading);
  const { azimuth, tilt } = useObserved(attitude);
  const write = <Value,>(value: Value | undefined, as: (value: Value) => string): string =>
    value === undefined ? "–" : as(value);
  const lines = ({ latitude, longitude }: Position): string =>
    `${format.degrees(latitude)}\n${format.degrees(longitude)}`;
  const place = samples
    ? [
        [labels.lastFix, write(fix, lines)],
        [labels.centroid, write(centroid, lines)],
      ]
    : [
        [labels.latitude, write(fix?.latitude, format.degrees)],
        [labels.longitude, write(fix?.longitude, format.degrees)],
      ];
  const others = [
    [labels.accuracy, write(fix?.accuracy, (metres) => `±${format.length(metres)}`)],
    [labels.altitude, write(fix?.altitude, format.height)],
    [labels.azimuth, write(azimuth, format.angle)],
    [labels.tilt, write(tilt, format.angle)],
  ];
  return (
    <dl className="readout">
      {[...place, ...others].map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
