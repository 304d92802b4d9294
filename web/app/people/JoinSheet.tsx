import { type FormEvent, useEffect, useState } from "react";
import type { NicknameCheck, Project } from "../../shared/api-types";
import { participate } from "../account/account";
import { SignInForm } from "../account/SignInForm";
import { termsToAccept } from "../consent/consents";
import { TermsField } from "../consent/TermsField";
import { callProject } from "../feed/posts";
import { can, namedAccount, stored } from "../state";
import { text } from "../text";
import { translatedRefusal } from "../text/failures";
import { Alert } from "../ui/Alert";
import { Field } from "../ui/Field";
import { useAttempt, useLoaded, useObserved } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";

interface Props {
  project: Project;
  onJoined?(): void;
  onClose(): void;
}

export function JoinSheet({ project, onJoined, onClose }: Props): JSX.Element {
  const account = namedAccount(useObserved(stored).account);
  const [hasAccount, setHasAccount] = useState(false);
  const { isBusy, error, attempt } = useAttempt();
  const hasJoined = account && !account.isExpired && account.projects.some(({ slug }) => slug === project.slug);
  useEffect(() => {
    if (!hasJoined) return;
    onClose();
    onJoined?.();
  }, [hasJoined]);
  const refusal = !can(project, "join") && text.nickname[project.participation === "blocked" ? "blocked" : "closed"];
  const terms = termsToAccept(project, account);
  const join = (event: FormEvent, nickname?: string): void => {
    event.preventDefault();
    attempt(() => participate(project.slug, { nickname, terms }));
  };

  return (
    <Sheet title={text.nickname.title({ project: project.name })} onClose={onClose}>
      {refusal && <p className="callout">{refusal}</p>}
      <Alert message={error} />
      {account && !account.isExpired ? (
        !refusal && (
          <form className="form" onSubmit={join}>
            <TermsField project={project} version={terms} />
            <button type="submit" className="button primary" disabled={isBusy}>
              {text.join.as({ name: account.user.name })}
            </button>
          </form>
        )
      ) : hasAccount || account || refusal ? (
        <SignInForm name={account?.user.name} />
      ) : (
        <>
          <NicknameForm {...{ project, terms, isBusy }} onSubmit={join} />
          <button type="button" className="button" onClick={() => setHasAccount(true)}>
            {text.join.haveAccount}
          </button>
        </>
      )}
    </Sheet>
  );
}

interface NicknameProps {
  project: Project;
  /** The version of the terms to accept. */
  terms?: number;
  isBusy: boolean;
  onSubmit(event: FormEvent, nickname: string): void;
}

function NicknameForm(props: NicknameProps): JSX.Element {
  const [nickname, setNickname] = useState("");
  const check = async (): Promise<NicknameCheck | undefined> =>
    nickname ? callProject(props.project, "GET", `/nickname?name=${encodeURIComponent(nickname)}`) : undefined;
  const verdict = useLoaded(check, nickname, 250).value;
  return (
    <form className="form" onSubmit={(event) => props.onSubmit(event, nickname)}>
      <p className="muted">{text.nickname.lead}</p>
      <Field
        label={text.nickname.label}
        value={nickname}
        autoComplete="off"
        autoCapitalize="none"
        required
        onChange={({ target }) => setNickname(target.value)}
      />
      <output className={verdict?.complaint ? "complaint" : "muted"}>
        {verdict &&
          (verdict.complaint
            ? (translatedRefusal(verdict, text.nickname.label) ?? verdict.complaint)
            : text.nickname.free)}
      </output>
      <TermsField project={props.project} version={props.terms} />
      <button type="submit" className="button primary" disabled={props.isBusy}>
        {text.nickname.join}
      </button>
    </form>
  );
}
