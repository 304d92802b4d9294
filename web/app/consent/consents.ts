// What a user must accept or give before sending to a project. The service worker uses it too.
import type { Project } from "../../shared/api-types";
import { can, hasFeature } from "../state";
import { changeSetting } from "../storage/database";
import type { Account, Consent } from "../storage/records/account";
import type { LocalReport } from "../storage/records/reports";

export const consentIn = (project: Project | undefined, account: Account | undefined): Consent =>
  account?.consents?.[project?.id ?? ""] ?? {};

/** The version of the terms that the user has yet to accept. Members are not asked. */
export function termsToAccept(project: Project, account: Account | undefined): number | undefined {
  const version = project.settings.terms_version;
  return project.role || consentIn(project, account).terms === version ? undefined : version;
}

/** Whether the user's posts are a contest's entries. The jury's are not. */
export const mayEnter = (project: Project): boolean => hasFeature(project, "contest") && !can(project, "judge");

export function lacksEntrant(project: Project, account: Account): boolean {
  const { entrant, isEntrant } = consentIn(project, account);
  return mayEnter(project) && !entrant && !isEntrant;
}

export const lacksConsent = (project: Project | undefined, account: Account): boolean =>
  project !== undefined && (termsToAccept(project, account) !== undefined || lacksEntrant(project, account));

export function noteConsent(userID: string, project: Project, change: Consent): Promise<void> {
  return changeSetting("account", (account) =>
    account?.user.id === userID
      ? { ...account, consents: { ...account.consents, [project.id]: { ...consentIn(project, account), ...change } } }
      : account,
  );
}

/** Copies the consent into a report, because unsent work outlives the sign-in that keeps it. */
export function attachConsent(report: LocalReport, account: Account | undefined): void {
  const project = account?.projects.find(({ slug }) => slug === report.project);
  const { terms, entrant } = consentIn(project, account);
  if (terms !== undefined && !report.wasSubmitted) report.terms = terms;
  if (entrant) report.entrant = entrant;
}
