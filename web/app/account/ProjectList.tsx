import { UnsentWorkPanel } from "../outbox/SaveOutbox";
import { nameOf } from "../people/names";
import type { Account } from "../storage/records/account";
import { text } from "../text";
import { chooseProject, refreshAccount } from "./account";
import { whyLost } from "./lost-access";
import { SignInForm } from "./SignInForm";
import { SignOutButton } from "./SignOutButton";

export function ProjectList({ account, onChosen }: { account: Account; onChosen?(): void }): JSX.Element {
  const missing = account.projects.some(({ slug }) => slug === account.chosen) ? undefined : account.chosen;
  const blocker = missing
    ? (whyLost(account, missing) ?? text.projects.unavailable({ slug: missing }))
    : account.projects.length === 0 && text.projects.none;
  return (
    <div className="form">
      {blocker && <p className="callout">{blocker}</p>}
      {account.projects.map(({ slug, name }) => (
        <button
          key={slug}
          type="button"
          className="button project"
          aria-pressed={slug === account.chosen}
          onClick={() => chooseProject(slug).then(onChosen)}
        >
          {name}
        </button>
      ))}
      <button type="button" className="button quiet" onClick={refreshAccount}>
        {text.projects.refresh}
      </button>
      {missing && <UnsentWorkPanel account={account} project={missing} />}
      {blocker && <OtherAccount account={account} />}
    </div>
  );
}

/** Lets someone who has tried a public project switch to another account. */
function OtherAccount({ account }: { account: Account }): JSX.Element {
  if (account.user.is_anonymous) return <SignInForm />;
  return (
    <>
      <p className="muted">{text.settings.signedInAs({ name: nameOf(account.user) })}</p>
      <SignOutButton account={account} />
    </>
  );
}
