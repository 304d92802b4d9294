import { type Attitude, attitudeOf } from "../core";
import { Observable } from "../observable";
import { isIOS } from "../platform";

export const attitude = new Observable<Attitude>({});
export const compass = new Observable<"needsPermission" | "denied" | "silent" | "working">(
  isIOS ? "needsPermission" : "silent",
);

/** Updates `attitude` from the compass until the returned function is called. */
export function trackCompass(): () => void {
  const onTurn = (event: DeviceOrientationEvent): void => {
    const isApple = event.webkitCompassHeading !== undefined;
    const knowsNorth = isApple ? !((event.webkitCompassAccuracy ?? 0) < 0) : event.absolute && event.alpha !== null;
    // Android sends both kinds of event, and only one of them is measured from north.
    if (!knowsNorth && !isApple && compass.get() === "working") return;
    const state = knowsNorth ? "working" : "silent";
    if ((knowsNorth || isApple) && compass.get() !== state) compass.set(state);
    attitude.set(attitudeOf(event));
  };
  const types = ["deviceorientationabsolute", "deviceorientation"] as const;
  for (const type of types) addEventListener(type, onTurn);
  return () => {
    for (const type of types) removeEventListener(type, onTurn);
    attitude.set({});
  };
}

/** Asks for permission to use the compass. Call it from a tap, as iOS requires. */
export async function askForCompass(): Promise<void> {
  const events = globalThis.DeviceOrientationEvent as unknown as { requestPermission?(): Promise<string> } | undefined;
  const answer = await events?.requestPermission?.().catch(() => "denied");
  if (compass.get() !== "working") compass.set(answer === "denied" ? "denied" : "silent");
}
