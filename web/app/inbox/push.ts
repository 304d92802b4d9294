import { call } from "../account/server";
import { text } from "../text";

export const canPush = typeof PushManager !== "undefined" && typeof Notification !== "undefined";

/** Switches pushes to this phone on or off. Call it from a tap: Safari asks for permission only straight after one. */
export async function setPush(isOn: boolean, token: string, applicationServerKey: string): Promise<void> {
  if (isOn && (await Notification.requestPermission()) !== "granted") throw text.inbox.pushDenied;
  const { pushManager } = await navigator.serviceWorker.ready;
  // An earlier subscription may be bound to another server key.
  await (await pushManager.getSubscription())?.unsubscribe();
  if (!isOn) return call(token, "DELETE", "/account/push-subscription");
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  return call(token, "PUT", "/account/push-subscription", subscription.toJSON());
}
