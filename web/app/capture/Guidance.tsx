import type { CaptureRules } from "../../shared/api-types";
import * as format from "../format";
import { isPositionDenied, reading } from "../sensors/position";
import { text } from "../text";
import { useObserved } from "../ui/hooks";
import { shutter } from "./shutter";

interface Props {
  rules: CaptureRules;
  hasCamera: boolean;
  onHelp(): void;
}

/** One line that says whether a photo can be taken, or what is being waited for. */
export function Guidance({ rules, hasCamera, onHelp }: Props): JSX.Element | null {
  const { wait, isFallback, isStale, age = 0, fix, samples } = useObserved(reading);
  const [state, isDenied] = [useObserved(shutter), useObserved(isPositionDenied)];

  const guidance = (): [level: string, message: string] => {
    if (state.kind === "rejected") return ["bad", text.camera.rejected[state.reason]];
    if (state.kind === "failed") return ["bad", text.camera.failed];
    if (state.kind === "counting") return ["good", text.camera.holdStill];
    if (isDenied) return ["bad", text.camera.positionDenied];
    if (wait === "accuracy") return ["fair", text.camera.waiting.accuracy({ wanted: rules.accuracy_m })];
    if (wait === "samples")
      return ["fair", text.camera.waiting.samples({ count: samples?.count ?? 0, wanted: samples?.wanted ?? 0 })];
    if (wait === "position" && isStale) return ["fair", text.camera.waiting.newer({ age: format.age(age) })];
    if (wait) return ["fair", text.camera.waiting[wait]];
    if (!fix) return ["fair", rules.allows_manual_position ? text.camera.noPosition : text.camera.noPositionOrPin];
    if (isStale) return ["fair", text.camera.lastFix({ age: format.age(age) })];
    return isFallback
      ? ["fair", text.camera.fallback({ accuracy: fix.accuracy })]
      : ["good", fix.source === "receiver" ? text.camera.readyWithReceiver : text.camera.ready];
  };
  if (!hasCamera && !isDenied) return null;
  const [level, message] = guidance();
  // Under casual rules, the open shutter says it.
  const isObvious = message === text.camera.ready && !rules.is_strict;
  return (
    <>
      <output className={`guidance light-${level}${isObvious ? " obvious" : ""}`}>{message}</output>
      {isDenied && (
        <button type="button" className="chip-button" onClick={onHelp}>
          {text.camera.howToAllow}
        </button>
      )}
    </>
  );
}
