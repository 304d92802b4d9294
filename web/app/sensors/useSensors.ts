import { useEffect } from "react";
import type { CaptureRules } from "../../shared/api-types";
import { shutter } from "../capture/shutter";
import { useIsVisible, useObserved } from "../ui/hooks";
import { startCamera, stopCamera } from "./camera";
import { trackCompass } from "./compass";
import { trackPosition } from "./position";

/**
 * Runs the sensors while the app is visible and `rules` is given. They run on every tab, so that the shutter is ready
 * at once.
 */
export function useSensors(rules: CaptureRules | undefined, sampleCount: number | undefined): void {
  const isActive = useIsVisible() && rules !== undefined;
  // Compared as text, because fetching the same rules again must not restart the averaging.
  const ruleText = JSON.stringify(rules);
  useEffect(
    () => (isActive ? trackPosition(JSON.parse(ruleText), sampleCount) : undefined),
    [isActive, ruleText, sampleCount],
  );
  useEffect(() => (isActive ? trackCompass() : undefined), [isActive]);
  // Keep the camera on until it has delivered the photo, even if the app is hidden.
  const needsCamera = useObserved(shutter).kind === "exposing" || isActive;
  useEffect(() => {
    if (needsCamera) void startCamera();
    return stopCamera;
  }, [needsCamera]);
}
