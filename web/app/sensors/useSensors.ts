import { useEffect } from "react";
import type { CaptureRules } from "../../shared/api-types";
import { useIsVisible } from "../ui/hooks";
import { trackCompass } from "./compass";
import { trackPosition } from "./position";

/**
 * Follows the position and the compass while the app is visible and `rules` is given. They run on every tab, so that
 * the shutter is ready at once.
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
}
