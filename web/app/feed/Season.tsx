import * as format from "../format";
import type { Project } from "../storage/records";
import { text } from "../text";

/** Warns of a campaign's dates, by the phone's calendar. Only the server decides whether a post is in time. */
export function Season({ project, isInFeed }: { project: Project; isInFeed?: boolean }): JSX.Element | null {
  const { opens_on, closes_on } = project.settings.community ?? {};
  if (opens_on && Date.now() < Date.parse(`${opens_on}T00:00`))
    return <p className="notice callout">{text.feed.opens(format.day(opens_on))}</p>;
  if (closes_on && Date.now() > Date.parse(`${closes_on}T23:59:59`))
    return <p className="notice callout">{text.feed.closed(format.day(closes_on))}</p>;
  return closes_on && isInFeed ? <small>{text.feed.openUntil(format.day(closes_on))}</small> : null;
}
