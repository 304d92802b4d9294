import { useEffect, useState, useSyncExternalStore } from "react";
import { RequestError } from "../../shared/api";
import type { Observable } from "../observable";
import type { Failure } from "../storage/records";
import { text } from "../text";
import { fieldName } from "../text/presets";
import { translatedRefusal } from "../text/refusals";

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

/** `title` is what people call the field that the server has complained of. */
export function explain({ status, code, message, field }: Failure, title?: string): string {
  if (!code) return status === 0 ? text.errors.unreachable : text.errors.unexpected;
  const translated = translatedRefusal({ code, message, field }, title);
  if (translated) return translated;
  // The server names a field as its API does.
  if (title && field && message.startsWith(field)) return title + message.slice(field.length);
  return message.replace(/^(?:fields\.)?(\w+)(?= (?:must|is) )/, (_, key) => fieldName(key));
}

/** An address for the blob, for as long as it is shown. */
export function useObjectURL(blob: Blob | undefined): string | undefined {
  const [url, setURL] = useState<string>();
  useEffect(() => {
    const created = blob && URL.createObjectURL(blob);
    setURL(created);
    return created ? () => URL.revokeObjectURL(created) : undefined;
  }, [blob]);
  return url;
}

/** What `load` gives, again whenever `cause` changes. An answer to an earlier cause is dropped. */
export function useLoaded<Value>(
  load: () => Promise<Value>,
  cause: unknown,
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
  }, [cause, round]);
  return { ...state, reload: () => setRound((last) => last + 1) };
}

export const messageOf = (error: unknown): string => (error instanceof RequestError ? explain(error) : String(error));

/** For a button that starts something which can take a while and can fail. */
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
