import { useState } from "react";
import type { InvitationOffer } from "../../shared/api-types";
import { limit } from "../limits";
import { nameOf } from "../people/names";
import type { Account } from "../storage/records/account";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt, useLoaded } from "../ui/hooks";
import { join } from "./account";
import { CredentialsForm, SignInForm } from "./SignInForm";
import { call } from "./server";
import { Welcome } from "./Welcome";

export function Invitation(props: { secret: string; account?: Account; onDone(): void }): JSX.Element {
  const { secret, account, onDone } = props;
  const [hasAccount, setHasAccount] = useState(false);
  const { isBusy, error, attempt } = useAttempt();
  const labels = {
    realName: text.join.realName,
    name: text.join.name,
    password: text.join.password({ least: limit("minPassword") }),
    submit: text.join.create,
  };
  const offer = useLoaded(() => call<InvitationOffer>(undefined, "POST", "/join/offer", { secret }), secret);
  const name = offer.value?.project_name;
  return (
    <Welcome title={name ? text.nickname.title({ project: name }) : text.join.title}>
      {offer.error ? (
        <>
          <Alert message={offer.error} />
          <button type="button" className="button" onClick={offer.reload}>
            {text.tryAgain}
          </button>
        </>
      ) : !name ? null : account && !account.isExpired ? (
        <>
          <Alert message={error} />
          <button
            type="button"
            className="button primary"
            disabled={isBusy}
            onClick={() => attempt(() => join(secret).then(onDone))}
          >
            {text.join.as({ name: nameOf(account.user) })}
          </button>
        </>
      ) : hasAccount || account ? (
        <SignInForm name={account?.user.name} />
      ) : (
        <>
          <p className="muted">{text.join.lead}</p>
          <CredentialsForm
            labels={labels}
            isNew
            onSubmit={(name, password, real_name) => join(secret, { name, password, real_name }).then(onDone)}
          />
          <button type="button" className="button" onClick={() => setHasAccount(true)}>
            {text.join.haveAccount}
          </button>
        </>
      )}
      <button type="button" className="button" onClick={onDone}>
        {text.join.notNow}
      </button>
    </Welcome>
  );
}
