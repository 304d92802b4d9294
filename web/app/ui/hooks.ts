import { useEffect, useState, useSyncExternalStore } from "react";
import type { Observable } from "../observable";
import { messageOf } from "../text/failures";

export function useObserved<Value>(observable: Observable<Value>): Value {
  return useSyncExternalStore(observable.subscribe, observable.get);
}

export function useIsVisible(): boolean {
  const [isVisible, setVisible] = useState(!document.hidden);
  useEffect(() => {
    const update = (): void => setVisible(!document.hidden);
    document.addEventListener("visibilitychange", update);
    return () => document.removeEventListener("visibilitychange", update);
  }, []);
  return isVisible;
}

/** An object URL for a blob, revoked soon after the blob changes or the component unmounts. */
export function useObjectURL(blob: Blob | undefined): string | undefined {
  const [url, setURL] = useState<string>();
  useEffect(() => {
    const created = blob && URL.createObjectURL(blob);
    setURL(created);
    // An element that has only just got the URL may not have asked for it yet.
    return created ? () => void setTimeout(() => URL.revokeObjectURL(created), 5000) : undefined;
  }, [blob]);
  return url;
}

/** Runs `load`, and again whenever `dependency` changes. Results of outdated runs are dropped. */
export function useLoaded<Value>(
  load: () => Promise<Value>,
  dependency: unknown,
  pauseMilliseconds = 0,
): { value?: Value; error?: string; reload(): void } {
  const [state, setState] = useState<{ value?: Value; error?: string }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    let isWanted = true;
    const run = (): Promise<unknown> =>
      load().then(
        (value) => isWanted && setState({ value }),
        (error: unknown) => isWanted && setState({ error: messageOf(error) }),
      );
    const pause = setTimeout(run, pauseMilliseconds);
    return () => {
      isWanted = false;
      clearTimeout(pause);
    };
  }, [dependency, round]);
  return { ...state, reload: () => setRound((last) => last + 1) };
}

/** Tracks the busy and error state of an asynchronous action, such as a button's. */
export function useAttempt(): { isBusy: boolean; error?: string; attempt(work: () => Promise<unknown>): void } {
  const [state, setState] = useState<{ isBusy: boolean; error?: string }>({ isBusy: false });
  const attempt = (work: () => Promise<unknown>): void => {
    setState({ isBusy: true });
    work().then(
      () => setState({ isBusy: false }),
      (error: unknown) => setState({ isBusy: false, error: messageOf(error) }),
    );
  };
  return { ...state, attempt };
}
