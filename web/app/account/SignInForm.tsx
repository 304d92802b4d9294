import type { FormEvent } from "react";
import { isOnline, sendSoon } from "../outbox/schedule";
import { stored } from "../state";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { Field } from "../ui/Field";
import { useAttempt, useObserved } from "../ui/hooks";
import { signIn } from "./account";

interface CredentialsProps {
  labels: { name: string; password: string; submit: string; realName?: string };
  name?: string;
  isNew?: boolean;
  onSubmit(name: string, password: string, realName?: string): Promise<void>;
}

export function CredentialsForm({ labels, name, isNew, onSubmit }: CredentialsProps): JSX.Element {
  const { isBusy, error, attempt } = useAttempt();
  const online = useObserved(isOnline);
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const values = new FormData(event.currentTarget);
    const realName = String(values.get("real_name") ?? "").trim() || undefined;
    attempt(() => onSubmit(String(values.get("name")), String(values.get("password")), realName));
  };
  return (
    <form className="form" onSubmit={submit}>
      <Alert message={online ? error : text.signIn.offline} />
      {labels.realName && <Field label={labels.realName} name="real_name" autoComplete="name" />}
      <Field
        label={labels.name}
        name="name"
        defaultValue={name}
        autoComplete="username"
        autoCapitalize="none"
        required
      />
      <Field
        label={labels.password}
        name="password"
        type="password"
        autoComplete={isNew ? "new-password" : "current-password"}
        required
      />
      <button type="submit" className="button primary" disabled={isBusy}>
        {labels.submit}
      </button>
    </form>
  );
}

export function SignInForm({ name }: { name?: string }): JSX.Element {
  const { unsentOfOthers } = useObserved(stored);
  const labels = { name: text.signIn.login, password: text.signIn.password, submit: text.signIn.title };
  return (
    <>
      <CredentialsForm
        labels={labels}
        name={name}
        onSubmit={(login, password) => signIn(login, password).then(sendSoon)}
      />
      {unsentOfOthers > 0 && <p className="callout">{text.signIn.othersWaiting({ count: unsentOfOthers })}</p>}
    </>
  );
}
