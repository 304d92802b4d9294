import type { CaptureRules } from "../../shared/api-types";
import { type Fix, gate, type Reading } from "../core";
import { Observable } from "../observable";
import { type ReceiverFix, receiver } from "../receiver/receiver";

export interface SensedFix extends Fix {
  source: "device" | "receiver";
  /** Extra data that only an external receiver provides. */
  details?: Pick<ReceiverFix, "quality" | "satellites_used" | "hdop" | "satellites_heard">;
}

export interface SensedReading extends Reading {
  fix?: SensedFix;
}

export const reading = new Observable<SensedReading>({ wait: "position", isFallback: false, isStill: false });
/** The latest fix from the current source, however inaccurate. */
export const newestFix = new Observable<SensedFix | undefined>(undefined);
export const isPositionDenied = new Observable(false);

const options = { enableHighAccuracy: true, maximumAge: 0 };
/** The recent fixes, of which the shutter gate may return any. */
let recent: SensedFix[] = [];

/** The shutter gate's current reading. */
export function readNow(): SensedReading {
  const now = gate.read();
  return { ...now, fix: recent.find(({ time }) => Math.trunc(time) === now.fix?.time) };
}

/**
 * Feeds Core's shutter gate until the returned function is called. It uses the receiver while that has a fix, and
 * otherwise the phone.
 */
export function trackPosition(rules: CaptureRules, ownSampleCount: number | undefined): () => void {
  let [lastHeard, isFollowing, isDenied] = [performance.now(), true, false];
  let [source, lastOfReceiver]: [SensedFix["source"], ReceiverFix?] = ["device"];

  const restart = (): void => {
    recent = [];
    gate.open(rules, ownSampleCount);
    if (isDenied && source === "device") gate.markUnavailable();
    isPositionDenied.set(isDenied && source === "device");
    reading.set(readNow());
  };
  const take = (fix: SensedFix): void => {
    if (!isFollowing || fix.source !== source || recent.some(({ time }) => time === fix.time)) return;
    recent = [...recent.slice(-200), fix];
    gate.add(fix);
    isPositionDenied.set(false);
    reading.set(readNow());
    // The gate ignores a stale fix from the browser's cache.
    if (reading.get().fix) newestFix.set(fix);
  };
  const onPhoneFix = ({
    coords: { latitude, longitude, accuracy, altitude },
    timestamp,
  }: GeolocationPosition): void => {
    [lastHeard, isDenied] = [performance.now(), false];
    take({ latitude, longitude, accuracy, altitude: altitude ?? undefined, time: timestamp, source: "device" });
  };
  const onError = (error?: GeolocationPositionError): void => {
    if (!isFollowing || isDenied || (error && error.code !== error.PERMISSION_DENIED)) return;
    isDenied = true;
    if (source === "device") restart();
  };
  const onReceiver = (): void => {
    const { fix } = receiver.get();
    // Restart when the source changes, so that the receiver's and the phone's fixes are never averaged together.
    if (source !== (fix ? "receiver" : "device")) {
      source = fix ? "receiver" : "device";
      restart();
    }
    if (!fix || fix === lastOfReceiver) return;
    lastOfReceiver = fix;
    const { latitude, longitude, accuracy, altitude, time, ...details } = fix;
    take({ latitude, longitude, accuracy, altitude: altitude ?? undefined, time, source, details });
  };

  restart();
  const stopListening = receiver.subscribe(onReceiver);
  const phone: Geolocation | undefined = navigator.geolocation;
  const watch = phone?.watchPosition(onPhoneFix, onError, options);
  if (!phone) onError();

  const ticker = setInterval(() => {
    reading.set(readNow());
    // Poll, because some phones stop reporting while they stand still, and a fix is fresh for only seconds.
    if (performance.now() - lastHeard < 1500 || isDenied) return;
    lastHeard = performance.now();
    phone?.getCurrentPosition(onPhoneFix, onError, { ...options, timeout: 4000 });
  }, 250);

  return () => {
    isFollowing = false;
    stopListening();
    clearInterval(ticker);
    if (watch !== undefined) phone?.clearWatch(watch);
  };
}
