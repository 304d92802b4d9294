import type { NotificationChannels } from "../../shared/api-types";
import { call } from "../account/server";
import type { Account } from "../storage/records";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt, useLoaded } from "../ui/hooks";
import { Toggle } from "../ui/Toggle";

const canPush = typeof PushManager !== "undefined" && typeof Notification !== "undefined";

/** The switches for push and e-mail notifications. */
export function Channels({ account: { token } }: { account: Account }): JSX.Element | null {
  const { value: choices, reload } = useLoaded(
    () => call<NotificationChannels>(token, "GET", "/account/notification-channels"),
    token,
  );
  const { isBusy, error, attempt } = useAttempt();
  if (!choices) return null;

  const setPush = async (isOn: boolean): Promise<unknown> => {
    // Ask first, because Safari allows the prompt only straight after a tap.
    if (isOn && (await Notification.requestPermission()) !== "granted") throw text.inbox.pushDenied;
    const { pushManager } = await navigator.serviceWorker.ready;
    // An earlier subscription may be bound to another server key.
    await (await pushManager.getSubscription())?.unsubscribe();
    if (!isOn) return call(token, "DELETE", "/account/push-subscription");
    const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: choices.push_key });
    return call(token, "PUT", "/account/push-subscription", subscription.toJSON());
  };

  return (
    <section className="panel">
      <Toggle
        label={text.inbox.push}
        help={canPush ? undefined : text.inbox.pushUnavailable}
        isOn={choices.is_pushing}
        isFixed={isBusy || !canPush}
        onChange={(isOn) => attempt(() => setPush(isOn).then(reload))}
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
