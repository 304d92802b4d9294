// Remembers the projects that a user can no longer add photos to, so that the app can say what has happened.
import type { Project } from "../../shared/api-types";
import { can } from "../state";
import { changeSetting } from "../storage/database";
import type { Account, LostAccess } from "../storage/records/account";
import { text } from "../text";

/** Compares the account's projects with all those that the server lists now. */
export function lostAccessOf({ projects, lostAccess = [] }: Account, listed: Project[]): LostAccess[] {
  const find = (slug: string): Project | undefined => listed.find((project) => project.slug === slug);
  const newlyLost = projects.map(({ slug, name }): LostAccess => ({ slug, name, cause: causeOf(find(slug)) }));
  return [...lostAccess, ...newlyLost].filter(({ slug }) => !can(find(slug), "post"));
}

function causeOf(project: Project | undefined): LostAccess["cause"] {
  if (!project) return "hidden";
  if (project.participation === "blocked") return "blocked";
  return project.role || project.participation ? "readOnly" : "removed";
}

export const lostAccessMessage = ({ cause, name }: LostAccess): string => text.projects.lost[cause]({ name });

/** Says why the user can no longer add photos to a project, if the app has seen that happen. */
export function whyLost({ lostAccess }: Account, slug: string): string | undefined {
  const lost = lostAccess?.find((other) => other.slug === slug);
  return lost && lostAccessMessage(lost);
}

export function acknowledgeLostAccess({ slug }: LostAccess): Promise<void> {
  const mark = (lost: LostAccess): LostAccess => (lost.slug === slug ? { ...lost, wasSeen: true } : lost);
  return changeSetting("account", (account) => account && { ...account, lostAccess: account.lostAccess?.map(mark) });
}
