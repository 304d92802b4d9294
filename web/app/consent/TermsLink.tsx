import type { Project } from "../../shared/api-types";
import { text } from "../text";

export function TermsLink({ project, className }: { project: Project; className?: string }): JSX.Element {
  return (
    <a className={className} href={`/projects/${project.slug}/terms`} target="_blank" rel="noopener">
      {text.terms.link}
    </a>
  );
}
