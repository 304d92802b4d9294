// The records of who is signed in, and of their choices.
import type { Entrant, Project, User } from "../../../shared/api-types";

export type Ability =
  | "post"
  | "join"
  | "review"
  | "judge"
  | "see_tasks"
  | "annotate"
  | "mail"
  | "add_voice_notes"
  | "attach"
  | "choose_looks"
  | "omit_position"
  | "erase_reports"
  | "change_held_reports"
  | "delete_task_reports";

export interface Account {
  user: User;
  token: string;
  /** True if the server no longer accepts the token. The user can still take photos. */
  isExpired?: boolean;
  projects: Project[];
  /** The slug of the project that photos are taken for. It may no longer be in `projects`. */
  chosen?: string;
  /** The projects that the user could add photos to, and no longer can. */
  lostAccess?: LostAccess[];
  maxPhotosPerReport: number;
  version: string;
  canSendMail?: boolean;
  canFindAddresses?: boolean;
  /** By the project's id. */
  consents?: Record<string, Consent>;
}

/** What the user has accepted and given, in order to send to a project. */
export interface Consent {
  /** The version of the project's terms. */
  terms?: number;
  /** The name and contact for a contest, until the server has them. */
  entrant?: Entrant;
  /** True once the server has them. */
  isEntrant?: boolean;
}

export interface LostAccess {
  slug: string;
  name: string;
  /** `hidden` if the project can no longer be seen, which the server does not explain. */
  cause: "removed" | "hidden" | "blocked" | "readOnly";
  wasSeen?: boolean;
}

export interface DeviceKey {
  userID: string;
  privateKey: CryptoKey;
  publicKey: string;
  /** The slugs of the projects that have revoked the key. */
  revokedIn: string[];
  /** The number and the hash of the last capture record that the key has signed. */
  last?: { number: number; sha256: string };
}

export interface Preferences {
  /** The number of fixes that the user has chosen to average. */
  sampleCount?: number;
  showsReadout?: boolean;
  vibrates: boolean;
  sendsWhenPutAway: boolean;
  /** Seconds between a path's points. */
  pathInterval?: number;
  beeps?: boolean;
  followsPosition?: boolean;
  /** The space for the maps of tasks and jobs, which the app saves by itself. */
  mapMegabytes?: number;
}

export interface KnownReceiver {
  kind: "bluetooth" | "serial";
  name: string;
  /** The browser's identifier for the device. */
  id: string;
  baudRate?: number;
}

/** The addresses that a user has mailed reports to, most recent first. */
export interface RecentRecipients {
  userID: string;
  addresses: string[];
}

/** The values in the `settings` store, by key. */
export interface Settings {
  account: Account;
  preferences: Preferences;
  hasSeenInstallAdvice: boolean;
  /** The code of the language that the service worker caches with a release. */
  language: string;
  /** This phone's account for anonymous reports, kept while someone is signed in to another account. */
  anonymous: Account;
  /** The tokens of sign-ins that the user has left, until the server has ended them. */
  leftTokens: string[];
  orbits: { elements: string; fetchedAt: number };
  receiver: KnownReceiver;
  /** The last time that the server vouched for, and the milliseconds that the app has run since. */
  serverTime: { token: string; elapsed: number };
}
