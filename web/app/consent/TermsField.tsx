import type { Project } from "../../shared/api-types";
import { text } from "../text";
import { TermsLink } from "./TermsLink";

/** The link to a project's terms. If there is a `version` to accept, its form cannot be sent without a tick. */
export function TermsField({ project, version }: { project: Project; version?: number }): JSX.Element {
  return (
    <div className="terms">
      <TermsLink project={project} />
      {version !== undefined && (
        <label className="toggle">
          {/* The key takes the tick away if the terms change while they are shown. */}
          <input key={version} type="checkbox" required />
          {text.terms.accept}
        </label>
      )}
    </div>
  );
}
