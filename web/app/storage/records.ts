// The records in IndexedDB. Unsent work outlives releases, so any change but a new optional key needs a migration.
import type {
  Area,
  FieldTask,
  JobSummary,
  MapReport,
  Mark,
  Project,
  ProjectForms,
  RecordedPoint,
  ReportFeature,
  ReportProperties,
  Retouch,
  SignedCapture,
  SiteJob,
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
  | "annotate"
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
}

/** A photo's metadata. Its bytes are in the `photos` store, under its id. */
export interface LocalPhoto {
  id: string;
  name: string;
  addedAt: number;
  byteCount: number;
  sha256: string;
  method: "taken" | "picked";
  capture: SignedCapture;
  /** The position from the sensors at the shutter, or from a picked file's metadata. */
  position?: Position;
  /** From magnetic north if the photo was taken in the app, and from true north if it was picked. */
  heading?: number;
  uploadURL?: string;
  isUploaded?: boolean;
  /** The id that the server has given the photo. */
  serverID?: string;
  /** The marks that the author drew before sending, and afterwards those that the server has. */
  marks?: Mark[];
  retouch?: Retouch;
}

/** A report's text and values. It is submitted whole, so that every release of the app submits the same content. */
export interface ReportText {
  title: string;
  description: string;
  /** In a draft, each value is the text as typed, which survives a change of its field's kind. */
  fields: Record<string, FieldValue>;
  /** The key of the form, in version `form_version`. Missing until a draft is opened or sent. */
  form?: string;
  form_version?: number;
}

export interface Failure {
  status: number;
  code?: string;
  message: string;
  field?: string;
  reason?: string;
  arguments?: Record<string, string>;
  isFinal?: boolean;
}

/** A recording that the server does not have yet. Its bytes are in the `voiceNoteParts` store. */
export interface LocalVoiceNote {
  id: string;
  /** A `held` recording is not sent until its author taps Send. */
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
    Partial<Pick<ReportProperties, "review" | "voice_note" | "job">> {
  /** The URL of the first "after" photo. */
  after_url?: string;
}

/** The values that a user's next report in a project starts with. */
export interface LastValues {
  userID: string;
  projectID: string;
  /** The batch id of the report that the values come from. */
  batch: string;
  form?: string;
  fields: Record<string, string>;
  addedAt: number;
  position?: Position;
}

export interface LocalReport {
  id: string;
  /** The author. The report is shown and sent only while they are signed in. */
  userID: string;
  project: string;
  createdAt: number;
  state: "draft" | "waiting" | "sent" | "refused";
  photos: LocalPhoto[];
  /** True once the user has opened the draft, after which it is never sent automatically. */
  wasOpened?: boolean;
  /** True if the server may have the report. Its content is then frozen, so that every attempt submits the same. */
  wasSubmitted?: boolean;
  text: ReportText;
  /** A later edit, which is sent once the report has arrived. */
  correction?: ReportText;
  /** A position that the user chose instead of the photos'. */
  position?: Position & { source: "device" | "manual" };
  /** True if the user chose to send no position. */
  omitsPosition?: boolean;
  /** The server reads the position from the photos. Only the upgrade to database version 2 sets this. */
  leavesPositionToServer?: boolean;
  /** True if the report was queued automatically when the user left the app, without a tap on Send. */
  wasPutAway?: boolean;
  /** When the phone lost the means to ask about erasure, because the project or the author's sign-in was gone. */
  orphanedAt?: number;
  /** The position that the server stored. */
  confirmedPosition?: Position;
  /** Why the last attempt failed. */
  failure?: Failure;
  /** The id of the batch's first draft, if that was too full for these photos. A batch is filled in and sent as one. */
  batch?: string;
  voiceNote?: LocalVoiceNote;
  outcome?: Outcome;
  /** The `outcomeKey` that the author last saw. */
  seenNews?: string;
  /** The id of the task that the report answers. The draft is then sent only with that task's answer. */
  task?: string;
  /** The id of the report that these are the "after" photos of. */
  after?: string;
  /** The job that the camera showed for the first photo. Its number is in the text too, where it can be changed. */
  job?: ShownJob;
  /** The line of its job's checklist that the report is for. */
  shot?: string;
  /** The server's id of the earlier photo that the first photo was lined up with. */
  before?: string;
  /** This phone's id of that photo, if it is the user's own. It gives `before` when the report is first submitted. */
  beforeOwn?: string;
  /** When the phone got the receipt. */
  arrivedAt?: number;
  place?: { id: string; name: string };
  licence?: string;
  /** True once the user has dismissed the offer to share the post. */
  wasAnnounced?: boolean;
}

/** The request that answers a task. It is frozen when the user taps Send. */
export type Answer = Required<Pick<TaskStepDraft, "id" | "text" | "reports" | "paths">>;

export interface LocalTask {
  userID: string;
  project: string;
  task: FieldTask;
  /** The note for the answer, until it is sent. */
  note?: string;
  /** True if the user has opened the task and the server has not been told yet. */
  isSeenUntold?: boolean;
  /** The queued answer. It is sent once all its reports and paths have arrived. */
  answer?: Answer;
  /** Why the answer was refused. */
  failure?: Failure;
  /** Set if the task was withdrawn or reassigned while the phone held work for it, until the user acknowledges that. */
  loss?: "withdrawn" | "reassigned";
}

/** A walked path. Its points are in the `pathPoints` store. */
export interface LocalPath {
  id: string;
  userID: string;
  project: string;
  name: string;
  createdAt: number;
  state: "recording" | "draft" | "waiting" | "sent" | "refused";
  task?: string;
  /** Core's measurements, set when recording stops. */
  shape?: { length: number; closing_length?: number; area?: number; flaw?: string };
  wasSubmitted?: boolean;
  failure?: Failure;
}

/** A user's confirmation that what a report shows is still there. */
export interface Sighting {
  userID: string;
  project: string;
  report: string;
  at: number;
  isSent?: boolean;
}

/** The position that a feed is sorted around. */
export interface FeedPosition extends Position {
  /** True if the reader chose it, false if it is the phone's position. */
  isChosen?: boolean;
}

export interface KnownReceiver {
  kind: "bluetooth" | "serial";
  name: string;
  /** The browser's identifier for the device. */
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
  spot?: FeedPosition;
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

export interface ShownJob {
  number: string;
  /** True if it is only carried over from another time or place, so that its user must confirm it. */
  isAssumed?: boolean;
}

/** The job that a user has chosen by hand. */
export interface JobChoice {
  userID: string;
  project: string;
  number: string;
  at: number;
  position?: Position;
  /** The ids of the jobs that the phone was at. */
  overruled: string[];
}

/** The open jobs that a user sees in a project. */
export interface JobList {
  userID: string;
  project: string;
  jobs: SiteJob[];
  /** The ids of the user's crews. */
  ownCrews: string[];
  askedAt: number;
}

export interface JobPhoto {
  id: string;
  thumbnailURL: string;
  previewURL: string;
  marks?: Mark[];
}

/** Anyone's report, as far as a job's sheet shows it. */
export interface JobReport {
  id: string;
  title: string;
  at: number;
  author?: string;
  photos: JobPhoto[];
}

/** A job's newest photos. */
export interface JobAlbum {
  userID: string;
  project: string;
  job: string;
  /** The id of the job's newest report when the album was fetched. */
  latest?: string;
  fetchedAt: number;
  reports: JobReport[];
}

export interface WaitingReport
  extends JobReport,
    Pick<ReportProperties, "description" | "fields" | "version" | "shot"> {
  job?: JobSummary;
  hasVoiceNote: boolean;
}

/** The oldest reports that wait for a reviewer. */
export interface CachedWorkList {
  userID: string;
  project: string;
  reports: WaitingReport[];
  /** How many more wait. */
  moreCount: number;
}

/** A reviewer's decision or note. It never changes, so that every attempt submits the same. */
export interface Decision {
  id: string;
  userID: string;
  project: string;
  report: string;
  /** The version of the report that the reviewer saw. */
  version: number;
  /** What to call the report if the decision is refused. */
  heading: string;
  action: "approve" | "reject" | "note" | "internal_note";
  text: string;
  at: number;
  isSent?: boolean;
  failure?: Failure;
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
}
