import type { Account } from "../storage/records";
import { text } from "../text";
import { chooseProject, refreshAccount } from "./account";

export function ProjectList({ account, onChosen }: { account: Account; onChosen?(): void }): JSX.Element {
  return (
    <div className="form">
      {account.chosen && !account.projects.some(({ slug }) => slug === account.chosen) && (
        <p className="callout">{text.projects.unavailable(account.chosen)}</p>
      )}
      {account.projects.length === 0 && <p className="muted">{text.projects.none}</p>}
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
    </div>
  );
}
