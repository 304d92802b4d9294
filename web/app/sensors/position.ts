import type { CaptureRules } from "../../shared/api-types";
import { type Fix, gate, type Reading } from "../core";
import { Observable } from "../observable";
import { type ReceiverFix, receiver } from "../receiver/receiver";

export interface SensedFix extends Fix {
  source: "device" | "receiver";
  /** What only a receiver tells. */
  details?: Pick<ReceiverFix, "quality" | "satellites_used" | "hdop" | "satellites_heard">;
}

export interface SensedReading extends Reading {
  fix?: SensedFix;
}

export const reading = new Observable<SensedReading>({ wait: "position", isFallback: false, isStill: false });
/** Each fresh fix of the source that is in use, however rough. */
export const newestFix = new Observable<SensedFix | undefined>(undefined);
export const isPositionDenied = new Observable(false);

const options = { enableHighAccuracy: true, maximumAge: 0 };
/** Those that the gate may still give. */
let recent: SensedFix[] = [];

/** The gate's reading at this very moment. */
export function readNow(): SensedReading {
  const now = gate.read();
  return { ...now, fix: recent.find(({ time }) => Math.trunc(time) === now.fix?.time) };
}

/** Feeds Core's shutter gate until the returned function is called: from a receiver while it has a fix, else from the phone. */
export function followPosition(rules: CaptureRules, ownSampleCount: number | undefined): () => void {
  let [lastHeard, isFollowing, isDenied] = [performance.now(), true, false];
  let [source, lastOfReceiver]: [SensedFix["source"], ReceiverFix?] = ["device"];

  const restart = (): void => {
    recent = [];
    gate.open(rules, ownSampleCount);
    if (isDenied && source === "device") gate.noteUnavailable();
    isPositionDenied.set(isDenied && source === "device");
    reading.set(readNow());
  };
  const take = (fix: SensedFix): void => {
    if (!isFollowing || fix.source !== source || recent.some(({ time }) => time === fix.time)) return;
    recent = [...recent.slice(-200), fix];
    gate.add(fix);
    isPositionDenied.set(false);
    reading.set(readNow());
    // The gate has none if this one came from a cache.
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
    // The two are never averaged together.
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
    // Some phones fall silent while they stand still, and a fix is fresh only for seconds.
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
