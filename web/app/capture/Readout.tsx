import type { CaptureRules } from "../../shared/api-types";
import * as format from "../format";
import { attitude } from "../sensors/compass";
import { isPositionDenied, reading } from "../sensors/position";
import { text } from "../text";
import { useObserved } from "../ui/hooks";
import { shutter } from "./shutter";

export function Readout(): JSX.Element {
  const { fix, centroid } = useObserved(reading);
  const { azimuth, tilt } = useObserved(attitude);
  const labels = text.camera.readout;
  const values: [string, number | undefined, (value: number) => string][] = [
    [labels.latitude, (centroid ?? fix)?.latitude, format.degrees],
    [labels.accuracy, fix?.accuracy, (metres) => `±${format.length(metres)}`],
    [labels.azimuth, azimuth, format.angle],
    [labels.longitude, (centroid ?? fix)?.longitude, format.degrees],
    [labels.altitude, fix?.altitude, format.height],
    [labels.tilt, tilt, format.angle],
  ];
  return (
    <dl className="readout">
      {values.map(([label, value, write]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value === undefined ? "–" : write(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** One line that says whether a photo can be taken, or what is being waited for. */
export function Guidance({ rules, hasCamera }: { rules: CaptureRules; hasCamera: boolean }): JSX.Element | null {
  const { wait, isFallback, fix, samples } = useObserved(reading);
  const [state, isDenied] = [useObserved(shutter), useObserved(isPositionDenied)];

  const guidance = (): [level: string, message: string] => {
    if (state.kind === "rejected") return ["bad", text.camera.rejected[state.reason]];
    if (state.kind === "failed") return ["bad", text.camera.failed];
    if (state.kind === "counting") return ["good", text.camera.holdStill];
    if (isDenied) return ["bad", text.camera.positionDenied];
    if (wait === "accuracy") return ["fair", text.camera.waiting.accuracy({ wanted: rules.accuracy_m })];
    if (wait === "samples")
      return ["fair", text.camera.waiting.samples({ count: samples?.count ?? 0, wanted: samples?.wanted ?? 0 })];
    if (wait) return ["fair", text.camera.waiting[wait]];
    if (!fix) return ["fair", rules.allows_manual_position ? text.camera.noPosition : text.camera.noPositionOrPin];
    return isFallback
      ? ["fair", text.camera.fallback({ accuracy: fix.accuracy })]
      : ["good", fix.source === "receiver" ? text.camera.readyWithReceiver : text.camera.ready];
  };
  if (!hasCamera && !isDenied) return null;
  const [level, message] = guidance();
  return <output className={`guidance light-${level}`}>{message}</output>;
}
