// What the phone stores. Unsent work outlives any release, so these shapes may gain optional keys and nothing else.
import type {
  Area,
  FieldTask,
  MapReport,
  Mark,
  Project,
  ProjectForms,
  RecordedPoint,
  ReportFeature,
  ReportProperties,
  Retouch,
  SignedCapture,
  TaskStepDraft,
  User,
} from "../../shared/api-types";

import type { FieldValue } from "../../shared/field-values";
import type { Position } from "../../shared/position";

export type Ability =
  | "post"
  | "join"
  | "review"
  | "see_tasks"
  | "mail"
  | "add_voice_notes"
  | "choose_looks"
  | "omit_position"
  | "erase_reports"
  | "change_held_reports"
  | "delete_task_reports";

export interface Account {
  user: User;
  token: string;
  /** The server has stopped accepting the token. Taking photos goes on. */
  isExpired?: boolean;
  projects: Project[];
  /** The slug of the project that photos are taken for. It may have ceased to be among `projects`. */
  chosen?: string;
  maxPhotosPerReport: number;
  version: string;
  canSendMail?: boolean;
  canFindAddresses?: boolean;
}

export interface DeviceKey {
  userID: string;
  privateKey: CryptoKey;
  publicKey: string;
  /** The slugs of the projects that have revoked it. */
  revokedIn: string[];
}

export interface Preferences {
  /** The user's own wish to average so many fixes. */
  sampleCount?: number;
  showsReadout: boolean;
  vibrates: boolean;
  sendsWhenPutAway: boolean;
  /** Seconds between a path's points. */
  pathInterval?: number;
  beeps?: boolean;
  followsPosition?: boolean;
}

/** Its bytes are stored apart, once, under its id. */
export interface LocalPhoto {
  id: string;
  name: string;
  addedAt: number;
  byteCount: number;
  sha256: string;
  method: "taken" | "picked";
  capture: SignedCapture;
  /** From the sensors at the shutter, or from a picked file. */
  position?: Position;

  heading?: number;
  uploadURL?: string;
  isUploaded?: boolean;
  /** What reviewers have drawn over it. */
  marks?: Mark[];
  retouch?: Retouch;
}

/** It goes into the submission whole, so every release of the app submits the same. */
export interface ReportText {
  title: string;
  description: string;
  /** In a draft, each value is the text as typed, which survives a change of its field's kind. */
  fields: Record<string, FieldValue>;
  /** With `form_version`, what it was filled in under. Missing until a draft is opened or sent. */
  form?: string;
  form_version?: number;
}

export interface Failure {
  status: number;
  code?: string;
  message: string;
  field?: string;
  isFinal?: boolean;
}

/** A recording that the server does not have yet. Its bytes are stored apart, in the parts that the recorder gave. */
export interface LocalVoiceNote {
  id: string;
  /** One that is held goes only once its author has said so. */
  state: "held" | "waiting" | "refused";
  mediaType: string;
  seconds: number;
  partCount: number;
  uploadURL?: string;
  failure?: Failure;
}

/** The server's latest state of a sent report. */
export interface Outcome
  extends Pick<
      ReportProperties,
      "version" | "status" | "withheld" | "locked" | "awaits_release" | "duplicate_of" | "sightings"
    >,
    Partial<Pick<ReportProperties, "review" | "voice_note">> {
  /** The URL of the first "after" photo. */
  after_url?: string;
}

/** What the next report of a project starts with. */
export interface LastValues {
  userID: string;
  projectID: string;
  /** The id of the report that it comes from, or of that one's batch. */
  batch: string;
  form?: string;
  fields: Record<string, string>;
  addedAt: number;
  position?: Position;
}

export interface LocalReport {
  id: string;
  /** Whose work it is. Nobody else's sign-in sends or shows it. */
  userID: string;
  project: string;
  createdAt: number;
  state: "draft" | "waiting" | "sent" | "refused";
  photos: LocalPhoto[];
  /** The user has looked at the draft, so only they will send it. */
  wasOpened?: boolean;
  /** The server may have it. Its content is then frozen, so that every attempt submits the same. */
  wasSubmitted?: boolean;
  text: ReportText;
  /** A later edit, which follows once the report has arrived. */
  correction?: ReportText;
  /** Chosen by the user, in place of the photos'. */
  position?: Position & { source: "device" | "manual" };
  /** The user has chosen to give none. */
  omitsPosition?: boolean;
  /** The server reads the position from the photos. Only the upgrade to database version 2 sets this. */
  leavesPositionToServer?: boolean;
  /** It is in the outbox because the phone was put away, and Send has not been tapped. */
  wasPutAway?: boolean;
  /** Since when the server cannot be asked whether it has been erased: its project or its author's sign-in is gone. */
  orphanedAt?: number;
  /** Where the server put it. */
  confirmedPosition?: Position;
  /** Why the last attempt failed. */
  failure?: Failure;
  /** The id of the draft that was too full for these photos. The drafts of a batch are filled in and sent as one. */
  batch?: string;
  voiceNote?: LocalVoiceNote;
  outcome?: Outcome;
  /** Stands for the outcome that its author has seen. */
  seenNews?: string;
  /** The id of the task that it answers. As a draft it then goes only with that task. */
  task?: string;
  /** The id of the report that these are the "after" photos of. */
  after?: string;
  place?: { id: string; name: string };
  licence?: string;
  /** Its author has been offered to share it. */
  wasAnnounced?: boolean;
}

/** The request that answers a task. It is frozen when the user taps Send. */
export type Answer = Required<Pick<TaskStepDraft, "id" | "text" | "reports" | "paths">>;

export interface LocalTask {
  userID: string;
  project: string;
  task: FieldTask;
  /** Until it is sent. */
  note?: string;
  /** The server has not been told yet that its assignee has seen it. */
  isSeenUntold?: boolean;
  /** It waits until all that it names has arrived. */
  answer?: Answer;
  /** Why the answer was refused. */
  failure?: Failure;
  /** It was withdrawn or reassigned while there was work for it here, and the user has yet to acknowledge that. */
  loss?: "withdrawn" | "reassigned";
}

/** Its points are stored apart, one by one. */
export interface LocalPath {
  id: string;
  userID: string;
  project: string;
  name: string;
  createdAt: number;
  state: "recording" | "draft" | "waiting" | "sent" | "refused";
  task?: string;
  /** Core's measurements, once it has stopped. */
  shape?: { length: number; closing_length: number; area?: number; flaw?: string };
  wasSubmitted?: boolean;
  failure?: Failure;
}

/** The user has said that it is still there. */
export interface Sighting {
  userID: string;
  project: string;
  report: string;
  at: number;
  isSent?: boolean;
}

/** The position that a feed is sorted around. */
export interface Spot extends Position {
  /** True if the reader chose it, false if it is the phone's position. */
  isChosen?: boolean;
}

export interface KnownReceiver {
  kind: "bluetooth" | "serial";
  name: string;
  /** What the browser knows it by. */
  id: string;
  baudRate?: number;
}

/** One chunk of a recording, as the recorder delivered it. */
export interface VoiceNotePart {
  reportID: string;
  /** Counts from 1. */
  number: number;
  bytes: ArrayBuffer;
}

export interface PathPoint {
  pathID: string;
  index: number;
  point: RecordedPoint;
}

/** The addresses that a user has mailed reports to, most recent first. */
export interface RecentRecipients {
  userID: string;
  addresses: string[];
}

/** One version of a project's forms. */
export interface StoredForms extends ProjectForms {
  projectID: string;
}

export interface CachedAreas {
  project: string;
  areas: Area[];
  /** False if the project has more areas than the phone caches. */
  isComplete: boolean;
}

/** The posts that were last loaded in a project's feed. */
export interface CachedFeed {
  project: Project;
  posts: ReportFeature[];
  spot?: Spot;
  at: number;
}

/** The reports in one cell of a project's map. */
export interface MapTile {
  project: string;
  column: number;
  row: number;
  /** The position in the change feed up to which `reports` is current. */
  cursor: string;
  reports: MapReport[];
}

/** Where a project's map was last centred. */
export interface MapCentre {
  project: string;
  position: Position;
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
  orbits: { elements: string; fetchedAt: number };
  receiver: KnownReceiver;
}
