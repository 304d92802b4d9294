import type { Project } from "../../shared/api-types";
import * as format from "../format";
import { text } from "../text";

/**
 * A notice that the campaign has not opened or has closed, by the phone's clock. The server decides about each post.
 */
export function outsideCampaignNotice(project: Project): string | undefined {
  const { opens_on, closes_on } = project.settings.community ?? {};
  if (opens_on && Date.now() < Date.parse(project.opens_at ?? ""))
    return text.feed.opens({ day: format.day(opens_on) });
  if (closes_on && Date.now() >= Date.parse(project.closes_at ?? ""))
    return text.feed.closed({ day: format.day(closes_on) });
  return undefined;
}

/** Shows when a campaign opens or closes. */
export function CampaignDates({ project, isInFeed }: { project: Project; isInFeed?: boolean }): JSX.Element | null {
  const [warning, closing] = [outsideCampaignNotice(project), project.settings.community?.closes_on];
  if (warning) return <p className="notice callout">{warning}</p>;
  return closing && isInFeed ? <small>{text.feed.openUntil({ day: format.day(closing) })}</small> : null;
}
