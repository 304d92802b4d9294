import type { Project } from "../../shared/api-types";
import { TermsLink } from "../consent/TermsLink";
import { positionOf } from "../core";
import * as format from "../format";
import { nameOf } from "../people/names";
import type { Account } from "../storage/records/account";
import type { LocalReport } from "../storage/records/reports";
import { text } from "../text";

const words = text.audience;

interface Props {
  id?: string;
  account: Account;
  project: Project | undefined;
  /** The drafts that the Send button will send. */
  drafts: LocalReport[];
  privateTitles?: string[];
}

/** The line above Send, which says who will see what. */
export function Audience({ id, account: { user }, project, drafts, privateTitles = [] }: Props): JSX.Element | null {
  if (!project) return null;
  const audiences: Record<string, string> = words.who;
  const rounding = project.is_public && project.settings.community?.rounding_m;
  const place = drafts[0]?.place;
  const position =
    drafts.some(positionOf) && (rounding ? words.rounded({ length: format.length(rounding) }) : words.exact);
  const name = user.is_anonymous ? words.unnamed : words.named({ name: project.is_public ? user.name : nameOf(user) });
  const details = [position ? `${name} ${position}` : place ? name : `${name} ${words.nowhere}`];
  if (place) details.push(words.place({ name: place.name }));
  return (
    <p id={id} className="audience">
      <strong>{audiences[project.audience ?? ""]}</strong> {details.join(", ")}.
      {privateTitles.length > 0 && ` ${words.private({ titles: privateTitles.join(", ") })}`}
      {!project.role && (
        <>
          {" "}
          <TermsLink project={project} />
        </>
      )}
    </p>
  );
}
