import { useEffect, useRef, useState } from "react";
import type { NotificationChannels } from "../../shared/api-types";
import { call } from "../account/server";
import { saveFile } from "../files/save-files";
import { canPush, setPush } from "../inbox/push";
import { isOnline } from "../outbox/schedule";
import type { Account } from "../storage/records/account";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useLoaded, useObserved } from "../ui/hooks";
import { worksOffline } from "../worker/updates";
import type { Result, StepProps } from "./progress";
import { Question, Step } from "./Step";

const words = text.check;
const failure = (error: unknown): Result => ({ verdict: "failed", detail: String(error) });

export function AutomaticStep({ run, onDone }: StepProps & { run(): Promise<Result> }): JSX.Element {
  useEffect(() => void run().catch(failure).then(onDone), []);
  return <p>{text.status.connection.checking}</p>;
}

export function SavingStep({ onDone }: StepProps): JSX.Element {
  const [wasOffered, setOffered] = useState(false);
  const name = "trigpoint-check.txt";
  const run = (): void => {
    saveFile(new Blob([words.fileText], { type: "text/plain" }), name);
    setOffered(true);
  };
  if (wasOffered) return <Question question={words.wasSaved({ name })} onDone={onDone} />;
  return (
    <Step
      instruction={words.saving}
      action={{ label: words.save, run }}
      onSkip={() => onDone({ verdict: "skipped" })}
    />
  );
}

/** Has the server push a test message. Pushes that were off are switched off again afterwards. */
export function PushStep({ account: { token }, onDone }: StepProps & { account: Account }): JSX.Element {
  const { value: channels, error } = useLoaded(
    () => call<NotificationChannels>(token, "GET", "/account/notification-channels"),
    token,
  );
  const [stage, setStage] = useState<"asking" | "sent">();
  const restore = useRef<() => unknown>();
  const isPossible = useObserved(worksOffline) && canPush;
  useEffect(() => () => void restore.current?.(), []);

  const send = async ({ is_pushing, push_key }: NotificationChannels): Promise<void> => {
    setStage("asking");
    if (!is_pushing) restore.current = () => setPush(false, token, push_key).catch(() => undefined);
    if (!is_pushing) await setPush(true, token, push_key);
    await call(token, "POST", "/account/push-subscription/test");
    setStage("sent");
  };
  if (stage === "sent") return <Question question={words.wasPushed} onDone={onDone} />;
  const run = (): unknown => channels && send(channels).catch((cause: unknown) => onDone(failure(cause)));
  return (
    <Step
      instruction={isPossible ? words.push : text.inbox.pushUnavailable}
      action={isPossible && channels && !stage ? { label: words.sendPush, run } : undefined}
      onSkip={() => onDone({ verdict: "skipped", detail: isPossible ? undefined : "not offered by this browser" })}
    >
      <Alert message={error} />
    </Step>
  );
}

export function OfflineStep({ onRestart, onDone }: StepProps & { onRestart(): void }): JSX.Element {
  const [online, isCached] = [useObserved(isOnline), useObserved(worksOffline)];
  if (!isCached)
    return (
      <Step
        instruction={text.status.connection.notCached}
        onSkip={() => onDone({ verdict: "failed", detail: "no service worker" })}
      />
    );
  return (
    <Step
      instruction={online ? words.offline : words.restartNow}
      action={online ? undefined : { label: words.restart, run: onRestart }}
      onSkip={() => onDone({ verdict: "skipped", detail: "stored, not restarted" })}
    />
  );
}
