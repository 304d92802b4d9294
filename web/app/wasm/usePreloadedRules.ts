import { useEffect } from "react";
import { camera } from "../sensors/camera";
import { useObserved } from "../ui/hooks";
import { loadRules } from "./rules";

/** Preloads the rules for offline use if no service worker has cached them. It waits for the camera to start first. */
export function usePreloadedRules(): void {
  const hasCameraAnswered = useObserved(camera).kind !== "starting";
  useEffect(() => {
    if (hasCameraAnswered && !navigator.serviceWorker?.controller) loadRules().catch(() => undefined);
  }, [hasCameraAnswered]);
}
