import type { NotificationChannels } from "../../shared/api-types";
import { call } from "../account/server";
import type { Account } from "../storage/records/account";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt, useLoaded } from "../ui/hooks";
import { Toggle } from "../ui/Toggle";
import { canPush, setPush } from "./push";

/** The switches for push and e-mail notifications. */
export function Channels({ account: { token } }: { account: Account }): JSX.Element | null {
  const { value: choices, reload } = useLoaded(
    () => call<NotificationChannels>(token, "GET", "/account/notification-channels"),
    token,
  );
  const { isBusy, error, attempt } = useAttempt();
  if (!choices) return null;

  return (
    <section className="panel">
      <Toggle
        label={text.inbox.push}
        help={canPush ? undefined : text.inbox.pushUnavailable}
        isOn={choices.is_pushing}
        isFixed={isBusy || !canPush}
        onChange={(isOn) => attempt(() => setPush(isOn, token, choices.push_key).then(reload))}
      />
      {choices.mail !== "unavailable" && (
        <Toggle
          label={text.inbox.mail}
          help={choices.mail === "unconfirmed" ? text.inbox.mailUnconfirmed : undefined}
          isOn={choices.mail !== "off"}
          isFixed={isBusy}
          onChange={(is_wanted) =>
            attempt(() => call(token, "PUT", "/account/notification-mail", { is_wanted }).then(reload))
          }
        />
      )}
      <Alert message={error} />
    </section>
  );
}
