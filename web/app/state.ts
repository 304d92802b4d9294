import type { Project } from "../shared/api-types";
import { Observable } from "./observable";
import { readAll, readRecord, readSetting, revision } from "./storage/database";
import { decisionsOf } from "./storage/decisions";
import { storedFormKeys } from "./storage/forms";
import { allPaths } from "./storage/paths";
import type { Ability, Account, Preferences } from "./storage/records/account";
import type { LocalPath, LocalTask } from "./storage/records/fieldwork";
import type { Decision } from "./storage/records/jobs";
import type { LocalReport } from "./storage/records/reports";
import { allReports, isUnsent } from "./storage/reports";
import { tasksOf } from "./storage/tasks";

export const defaultPreferences: Preferences = {
  vibrates: true,
  sendsWhenPutAway: true,
  followsPosition: true,
};

/** Whether the camera opens with the full readout. Unless the user has chosen, it does under strict rules. */
export const showsReadout = (preferences: Preferences, project: Project | undefined): boolean =>
  preferences.showsReadout ?? project?.settings.capture.is_strict ?? false;

export const hasFeature = (project: Project | undefined, feature: string): boolean =>
  project?.settings.features?.includes(feature) ?? false;

/** Whether residents report problems here, for staff to deal with. */
export const handlesReports = (project: Project | undefined): boolean =>
  hasFeature(project, "clean_ups") || hasFeature(project, "anonymous_reports");

/** Whether the server lets the user do this in the project. */
export const can = (project: Project | undefined, ability: Ability): boolean =>
  project?.can?.includes(ability) ?? false;

export const mayDelete = (project: Project | undefined, own: { task?: unknown }): boolean =>
  !own.task || can(project, "delete_task_reports");

/** The account, unless it is this phone's anonymous one. */
export const namedAccount = (account: Account | undefined): Account | undefined =>
  account?.user.is_anonymous ? undefined : account;

/** A snapshot of the database, limited to what the signed-in user may see. */
export interface Stored {
  account?: Account;
  project?: Project;
  preferences: Preferences;
  hasSeenInstallAdvice: boolean;
  isKeyRevoked: boolean;
  /** The user's reports, newest first. */
  reports: LocalReport[];
  tasks: LocalTask[];
  /** The user's paths, newest first. */
  paths: LocalPath[];
  decisions: Decision[];
  unsentOfOthers: number;
  /** Whether a video or a document of the user's is being stored, or was when the app was killed. */
  hasIncomingFiles: boolean;
  /** A key that changes when a form version is stored or deleted. */
  formVersions: string;
}

/** The current snapshot. Screens write only to the database, so all tabs agree and a killed tab loses nothing. */
export const stored = new Observable<Stored>({
  preferences: defaultPreferences,
  hasSeenInstallAdvice: false,
  isKeyRevoked: false,
  reports: [],
  tasks: [],
  paths: [],
  decisions: [],
  unsentOfOthers: 0,
  hasIncomingFiles: false,
  formVersions: "",
});

export async function watchDatabase(): Promise<void> {
  let isLoading = false;
  const catchUp = async (): Promise<void> => {
    if (isLoading) return;
    isLoading = true;
    try {
      for (let loaded = -1; loaded !== revision.get(); ) {
        loaded = revision.get();
        stored.set(await load());
      }
    } finally {
      isLoading = false;
    }
  };
  revision.subscribe(() => void catchUp());
  await catchUp();
}

async function load(): Promise<Stored> {
  const [account, preferences, hasSeenInstallAdvice = false, reports, paths, formKeys, incoming] = await Promise.all([
    readSetting("account"),
    readSetting("preferences"),
    readSetting("hasSeenInstallAdvice"),
    allReports(),
    allPaths(),
    storedFormKeys(),
    readAll("incomingFiles"),
  ]);
  const key = account && (await readRecord("deviceKeys", account.user.id));
  const isOwn = (work: { userID: string }): boolean => work.userID === account?.user.id;
  return {
    account,
    project: account?.projects.find((project) => project.slug === account.chosen),
    preferences: { ...defaultPreferences, ...preferences },
    hasSeenInstallAdvice,
    isKeyRevoked: key?.revokedIn.includes(account?.chosen ?? "") ?? false,
    reports: reports.filter(isOwn).sort((a, b) => b.createdAt - a.createdAt),
    tasks: account ? await tasksOf(account.user.id) : [],
    paths: paths.filter(isOwn).sort((a, b) => b.createdAt - a.createdAt),
    decisions: account ? await decisionsOf(account.user.id) : [],
    unsentOfOthers: reports.filter((report) => !isOwn(report) && isUnsent(report)).length,
    hasIncomingFiles: incoming.some(isOwn),
    formVersions: formKeys.join(),
  };
}
