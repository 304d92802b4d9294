import { useEffect } from "react";
import type { Inbox, InboxItem } from "../../shared/api-types";
import { call } from "../account/server";
import { Observable } from "../observable";
import type { Account } from "../storage/records/account";
import { useIsVisible, useObserved } from "../ui/hooks";

/** What a notification is about. */
export interface Topic extends Pick<InboxItem, "project" | "report_id" | "task_id"> {
  /** The URL of its page in the console. */
  url?: string;
  kind?: string;
}

export const unread = new Observable(0);

/** The number of unread notifications, polled once a minute while the app is visible. */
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
