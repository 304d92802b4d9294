import type { FormEvent, ReactNode } from "react";
import { useState } from "react";
import { request } from "../../shared/api";
import type { KeptRecords, Profile } from "../../shared/api-types";
import { refreshUser, signOut } from "../account/account";
import { useUnsentCount } from "../account/SignOutButton";
import { api, authorisation, call } from "../account/server";
import { saveFile } from "../files/save-files";
import { limit, pictureTypes } from "../limits";
import { purgeUser } from "../purge";
import type { Account } from "../storage/records/account";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { Field } from "../ui/Field";
import { useAttempt, useLoaded } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { Avatar } from "./PersonSheet";

const words = text.profile;

export function AccountSheet({ account, onClose }: { account: Account; onClose(): void }): JSX.Element {
  const { token, user } = account;
  const { value: profile, error, reload } = useLoaded(() => call<Profile>(token, "GET", "/account/profile"), token);
  const files = useAttempt();
  const send = (method: string, path: string, body?: Blob): Promise<Response> =>
    request(api + path, { method, body, credentials: "omit", headers: authorisation(token), signal: null });
  const change = (method: string, path: string, body: object): Promise<void> =>
    call(token, method, path, body).then(() => refreshUser(account));
  const deletion = useLoaded(() => call<KeptRecords>(token, "GET", "/account/deletion"), token);
  const [kept, unsent] = [deletion.value?.kept, useUnsentCount(account)];
  const leave = async (values: object): Promise<void> => {
    await call(token, "POST", "/account/deletion", values);
    await purgeUser(user.id);
    await signOut(account);
  };

  return (
    <Sheet title={words.title} onClose={onClose}>
      <Alert message={error ?? deletion.error ?? files.error} />
      {user.has_password === false && (
        <Panel
          title={words.keep}
          action={words.setPassword}
          onSave={(values) => change("PUT", "/account/password", values)}
        >
          <p className="muted">{words.keepLead}</p>
          <Field
            label={text.join.password({ least: limit("minPassword") })}
            name="new_password"
            type="password"
            autoComplete="new-password"
            required
          />
        </Panel>
      )}
      {profile && (
        <Panel
          title={user.name}
          action={words.save}
          onSave={(values) => call(token, "PATCH", "/account/profile", values)}
        >
          <p className="muted">{words.lead}</p>
          <div className="actions">
            <Avatar profile={profile} />
            <label className="button file-button">
              {words.picture}
              <input
                type="file"
                accept={pictureTypes()}
                onChange={({ target }) =>
                  files.attempt(() => send("PUT", "/account/picture", target.files?.[0]).then(reload))
                }
              />
            </label>
            {profile.picture_url && (
              <button
                type="button"
                className="button quiet"
                onClick={() => files.attempt(() => send("DELETE", "/account/picture").then(reload))}
              >
                {words.removePicture}
              </button>
            )}
          </div>
          <Field label={words.name} name="display_name" defaultValue={profile.display_name} />
          <Field label={words.bio} name="bio" defaultValue={profile.bio} />
        </Panel>
      )}
      {!user.is_guest && (
        <Panel action={words.saveRealName} onSave={(values) => change("PATCH", "/account", values)}>
          <Field label={text.join.realName} name="real_name" autoComplete="name" defaultValue={user.real_name} />
        </Panel>
      )}
      <Panel action={words.saveEmail} onSave={(values) => change("PATCH", "/account", values)}>
        <Field label={words.email} name="email" type="email" defaultValue={user.email ?? ""} />
      </Panel>
      <Panel
        title={words.data}
        action={words.delete}
        isDangerous
        isDisabled={!kept}
        onSave={async (values) => confirm(words.confirmDelete) && leave(values)}
      >
        <button
          type="button"
          className="button"
          disabled={files.isBusy}
          onClick={() =>
            files.attempt(async () =>
              saveFile(await (await send("GET", "/account/data")).blob(), `trigpoint-${user.name}.zip`),
            )
          }
        >
          {words.download}
        </button>
        <p className="muted">{words.deleteLead}</p>
        {kept && kept.length > 0 && (
          <div className="callout">
            <p>{words.kept}</p>
            <ul className="kept">
              {kept.map(({ slug, name, reports }) => (
                <li key={slug}>{words.keptIn({ project: name, count: reports })}</li>
              ))}
            </ul>
          </div>
        )}
        {unsent > 0 && <p className="callout">{words.unsentLost({ count: unsent })}</p>}
        {user.has_password !== false && <Field label={text.signIn.password} name="password" type="password" required />}
      </Panel>
    </Sheet>
  );
}

interface PanelProps {
  title?: string;
  action: string;
  isDangerous?: boolean;
  isDisabled?: boolean;
  children: ReactNode;
  onSave(values: Record<string, string>): Promise<unknown>;
}

function Panel({ title, action, isDangerous, isDisabled, children, onSave }: PanelProps): JSX.Element {
  const { isBusy, error, attempt } = useAttempt();
  const [isSaved, setSaved] = useState(false);
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const values = Object.fromEntries(
      [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value)]),
    );
    attempt(() => onSave(values).then(() => setSaved(!isDangerous)));
  };
  return (
    <form className="panel" onSubmit={submit} onInput={() => setSaved(false)}>
      {title && <h2>{title}</h2>}
      {children}
      <Alert message={error} />
      <button type="submit" className={isDangerous ? "button danger" : "button"} disabled={isBusy || isDisabled}>
        {isSaved ? words.saved : action}
      </button>
    </form>
  );
}
