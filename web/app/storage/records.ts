// What the phone stores. Unsent work outlives any release, so these shapes may gain optional keys and nothing else.
import type { AreaFeature, RecordedPoint } from "../../map/geometry";
import type { Mark } from "../../shared/marks";
import type { Retouch } from "../../shared/region-editor";
import type { Post, Spot } from "../feed/posts";
import type { FieldValue, ProjectForms } from "../forms/form";
import type { Language } from "../text/languages";

export interface Position {
  latitude: number;
  longitude: number;
}

export interface CaptureRules {
  accuracy_m: number;
  is_strict: boolean;
  requires_stillness: boolean;
  sample_count: number | null;
  allows_manual_position: boolean;
}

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

export type Audience = "reviewers" | "members" | "public" | "public_after_approval" | "public_after_release";

/** As the server sent it. */
export interface Project {
  id: string;
  slug: string;
  name: string;
  can?: Ability[];
  audience?: Audience;
  private_fields?: string[];
  opens_at?: string;
  closes_at?: string;
  description?: string;
  is_public?: boolean;
  participation?: string;
  form_version?: number;
  settings: {
    requires_title: boolean;
    required_fields: string[];
    capture: CaptureRules;
    review?: { approved: string; rejected: string } | null;
    shrink_to_px?: number | null;
    features?: string[];
    is_sample?: boolean;
    community?: { opens_on: string | null; closes_on: string | null; rounding_m?: number | null } | null;
  };
}

export interface Account {
  user: {
    id: string;
    name: string;
    email?: string | null;
    is_guest?: boolean;
    has_password?: boolean;
    is_anonymous?: boolean;
  };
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

export interface SignedCapture {
  record: string;
  signature?: string;
  public_key?: string;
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
  /** The picked file has been searched for a position. The first release left that to the server. */
  wasSearched?: boolean;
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
  /** In a draft they are text, as typed, which is all that the first release can read there. */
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

/** What the server last said about a report, in its own keys. */
export interface Outcome {
  version: number;
  status: string;
  review?: { action: string; text: string; reviewer: { name: string } | null; at: string } | null;
  withheld?: string;
  locked?: boolean;
  awaits_release?: boolean;
  /** Of the first "after" photo. */
  after_url?: string;
  duplicate_of?: string;
  sightings?: number;
  voice_note?: { url: string; duration_s: number; sha256: string } | null;
}

/** What the next report of a project starts with. */
export interface LastFiling {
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

/** As the server sent it. */
export interface Task {
  id: string;
  name: string;
  instructions: string;
  assignee: { id: string };
  due: string | null;
  awaits_answer?: boolean;
  overdue_at?: string;
  area: AreaFeature | null;
  point: { coordinates: [longitude: number, latitude: number] } | null;
  min_photos: number;
  state: string;
  reason: string | null;
  note: string;
  reports: string[];
  paths: string[];
  photo_count: number;
  created_at: string;
  version: number;
  stop?: { round_id: string; number: number; report_id: string; thumbnail_url: string | null };
}

/** The step that provides a task, as the API takes it. It is frozen when the user taps Send. */
export interface Answer {
  id: string;
  text: string;
  reports: string[];
  paths: string[];
}

export interface LocalTask {
  userID: string;
  project: string;
  task: Task;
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

/** As the server sent it. */
export interface MapReport extends Position {
  id: string;
  title: string;
  status: string;
  is_open: boolean;
  awaits_release?: boolean;
  fields: Record<string, FieldValue>;
  created_at: string;
  sightings: number;
  thumbnail_url: string | null;
  card_url: string | null;
  after_url: string | null;
}

/** The user has said that it is still there. */
export interface Sighting {
  userID: string;
  project: string;
  report: string;
  at: number;
  isSent?: boolean;
}

export interface KnownReceiver {
  kind: "bluetooth" | "serial";
  name: string;
  /** What the browser knows it by. */
  id: string;
  baudRate?: number;
}

export interface Settings {
  account: Account;
  preferences: Preferences;
  hasSeenInstallAdvice: boolean;
  /** The one that the service worker caches with a release. */
  language: Language;
  [key: `key:${string}`]: DeviceKey;
  /** By the project's id and the version. */
  [key: `forms:${string}`]: ProjectForms;
  /** By the user's id and the project's. */
  [key: `last:${string}`]: LastFiling;
  /** By the user's id. The latest come first. */
  [key: `recipients:${string}`]: string[];
  /** By the user's id and the task's. */
  [key: `task:${string}`]: LocalTask;
  [key: `path:${string}`]: LocalPath;
  /** By the path's id and the point's number. */
  [key: `point:${string}`]: RecordedPoint;
  /** By the project's slug. */
  [key: `areas:${string}`]: { areas: AreaFeature[]; isComplete: boolean };
  /** What was last read, by the project's slug. */
  [key: `feed:${string}`]: { project: Project; posts: Post[]; spot?: Spot; at: number };
  /** A part of a project's map, by its slug and the tile's column and row. */
  [key: `tile:${string}`]: { cursor: string; reports: MapReport[] };
  /** By the user's id and the report's. */
  [key: `sighting:${string}`]: Sighting;
  /** Where the map was last, by the project's slug. */
  [key: `spot:${string}`]: Position;
  /** This phone's account for anonymous reports, while someone is signed in to another. */
  anonymous: Account;
  orbits: { elements: string; fetchedAt: number };
  receiver: KnownReceiver;
}
