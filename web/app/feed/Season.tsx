import type { Project } from "../../shared/api-types";
import * as format from "../format";
import { text } from "../text";

/** Goes by the phone's clock. Only the server decides whether a post is in time. */
export function outOfSeason(project: Project): string | undefined {
  const { opens_on, closes_on } = project.settings.community ?? {};
  if (opens_on && Date.now() < Date.parse(project.opens_at ?? "")) return text.feed.opens(format.day(opens_on));
  if (closes_on && Date.now() >= Date.parse(project.closes_at ?? "")) return text.feed.closed(format.day(closes_on));
  return undefined;
}

/** Tells of a campaign's dates. */
export function Season({ project, isInFeed }: { project: Project; isInFeed?: boolean }): JSX.Element | null {
  const [warning, closing] = [outOfSeason(project), project.settings.community?.closes_on];
  if (warning) return <p className="notice callout">{warning}</p>;
  return closing && isInFeed ? <small>{text.feed.openUntil(format.day(closing))}</small> : null;
}
