import type { CaptureRules } from "../../shared/api-types";
import { type Fix, gate, type Reading } from "../core";
import { Observable } from "../observable";
import { type ReceiverFix, receiver } from "../receiver/receiver";
import { watchPhone } from "./phone-position";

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
  let [isFollowing, isDenied] = [true, false];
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
    const { age, isStale } = reading.get();
    if (age !== undefined && !isStale) newestFix.set(fix);
  };
  const onPhoneFix = (fix: Fix): void => {
    isDenied = false;
    take({ ...fix, source: "device" });
  };
  const onDenied = (): void => {
    if (!isFollowing || isDenied) return;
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
  const stopWatching = watchPhone(onPhoneFix, onDenied);
  const ticker = setInterval(() => reading.set(readNow()), 250);

  return () => {
    isFollowing = false;
    stopListening();
    clearInterval(ticker);
    stopWatching();
    // The gate would go on offering its last fix, wherever the phone is carried.
    recent = [];
    gate.open(rules, ownSampleCount);
    reading.set(readNow());
  };
}
