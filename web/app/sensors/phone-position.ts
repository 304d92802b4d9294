import type { Fix } from "../core";

const options = { enableHighAccuracy: true, maximumAge: 0 };
/** The silence after which the watch is restarted: soon enough for the next fix to come while the last is fresh. */
const silenceMilliseconds = 3000;
/** The same while a restart has brought nothing, so that a receiver which is still searching is left to finish. */
const searchMilliseconds = 15_000;

/**
 * Passes on the phone's own fixes until the returned function is called.
 *
 * A phone that stands still may stop reporting. Asking for the current position does not wake it, because browsers
 * then only wait for the running watch. Starting the watch again does.
 */
export function watchPhone(onFix: (fix: Fix) => void, onDenied: () => void): () => void {
  const phone: Geolocation | undefined = navigator.geolocation;
  let [watch, timer]: (number | undefined)[] = [];

  const stop = (): void => {
    clearTimeout(timer);
    if (watch !== undefined) phone?.clearWatch(watch);
  };
  const restartAfter = (milliseconds: number): void => {
    clearTimeout(timer);
    timer = setTimeout(start, milliseconds);
  };
  const take = ({ coords: { latitude, longitude, accuracy, altitude }, timestamp }: GeolocationPosition): void => {
    restartAfter(silenceMilliseconds);
    onFix({ latitude, longitude, accuracy, altitude: altitude ?? undefined, time: timestamp });
  };
  const fail = (error: GeolocationPositionError): void => {
    if (error.code !== error.PERMISSION_DENIED) return;
    clearTimeout(timer);
    onDenied();
  };
  function start(): void {
    stop();
    restartAfter(searchMilliseconds);
    watch = phone?.watchPosition(take, fail, options);
  }

  if (phone) start();
  else onDenied();
  return stop;
}
