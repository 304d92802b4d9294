import { useEffect } from "react";
import { call } from "../account/server";
import { Observable } from "../observable";
import type { Account } from "../storage/records";
import { useIsVisible, useObserved } from "../ui/hooks";

/** What a notification is about. */
export interface Topic {
  project: string;
  report_id: string | null;
  task_id: string | null;
  /** Its page in the console. */
  url?: string;
}

export interface Inbox {
  items: (Topic & { text: string; created_at: string; is_read: boolean })[];
  unread_count: number;
}

export const unread = new Observable(0);

/** Asks once a minute, while the app is in front. */
export function useUnreadCount({ token, isExpired }: Account): number {
  const isActive = useIsVisible() && !isExpired;
  useEffect(() => {
    if (!isActive) return;
    const ask = (): unknown =>
      call<Inbox>(token, "GET", "/notifications?limit=1").then(
        (inbox) => unread.set(inbox.unread_count),
        () => undefined,
      );
    ask();
    const timer = setInterval(ask, 60_000);
    return () => clearInterval(timer);
  }, [token, isActive]);
  return useObserved(unread);
}
