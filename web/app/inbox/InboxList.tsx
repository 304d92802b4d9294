import type { Inbox } from "../../shared/api-types";
import { call } from "../account/server";
import * as format from "../format";
import type { Account } from "../storage/records/account";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useLoaded } from "../ui/hooks";
import { Channels } from "./Channels";
import { type Topic, unread } from "./inbox";

export function InboxList({ account, onOpen }: { account: Account; onOpen(topic: Topic): void }): JSX.Element {
  const load = async (): Promise<Inbox> => {
    const inbox = await call<Inbox>(account.token, "GET", "/notifications");
    if (inbox.unread_count > 0) await call(account.token, "POST", "/notifications/read");
    unread.set(0);
    return inbox;
  };
  const { value: inbox, error } = useLoaded(load, account.token);
  return (
    <>
      <Alert message={error} />
      {inbox?.items.length === 0 && <p className="empty muted">{text.inbox.empty}</p>}
      <ul className="choice-list inbox">
        {inbox?.items.map((item) => (
          <li key={item.created_at + item.url + item.text}>
            <button type="button" onClick={() => onOpen(item)}>
              {item.text}
              <small>
                {!item.is_read && <strong>{text.inbox.fresh} · </strong>}
                {format.ago(item.created_at)}
              </small>
            </button>
          </li>
        ))}
      </ul>
      <Channels account={account} />
    </>
  );
}
