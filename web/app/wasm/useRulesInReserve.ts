import { useEffect } from "react";
import { camera } from "../sensors/camera";
import { useObserved } from "../ui/hooks";
import { loadRules } from "./rules";

/** With no service worker to hold them, the rules are fetched while there is a network, but after the camera. */
export function useRulesInReserve(): void {
  const hasCameraAnswered = useObserved(camera).kind !== "starting";
  useEffect(() => {
    if (hasCameraAnswered && !navigator.serviceWorker?.controller) loadRules().catch(() => undefined);
  }, [hasCameraAnswered]);
}
