import { useEffect } from "react";
import type { CaptureRules } from "../../shared/api-types";
import { shutter } from "../capture/shutter";
import { useIsVisible, useObserved } from "../ui/hooks";
import { startCamera, stopCamera } from "./camera";
import { followCompass } from "./compass";
import { followPosition } from "./position";

/** Given rules, the sensors run on every tab, so that the shutter is ready at once, but never while the app is put away. */
export function useSensors(rules: CaptureRules | undefined, sampleCount: number | undefined): void {
  const isActive = useIsVisible() && rules !== undefined;
  // Compared as text, because fetching the same rules again must not restart the averaging.
  const ruleText = JSON.stringify(rules);
  useEffect(
    () => (isActive ? followPosition(JSON.parse(ruleText), sampleCount) : undefined),
    [isActive, ruleText, sampleCount],
  );
  useEffect(() => (isActive ? followCompass() : undefined), [isActive]);
  // A phone can be pocketed before its camera has delivered.
  const needsCamera = useObserved(shutter).kind === "exposing" || isActive;
  useEffect(() => {
    if (needsCamera) void startCamera();
    return stopCamera;
  }, [needsCamera]);
}
