// The records of the user's own reports.
import type { Entrant, Mark, ReportProperties, ReportUpdate, Retouch, SignedCapture } from "../../../shared/api-types";
import type { FieldValue } from "../../../shared/field-values";
import type { Position } from "../../../shared/position";

/** A photo, a video or a document. */
export interface LocalFile {
  id: string;
  name: string;
  byteCount: number;
  sha256: string;
  uploadURL?: string;
  isUploaded?: boolean;
  /** Why the server refused a video or a document that followed its report. */
  failure?: Failure;
}

export interface SentVideo {
  mediaType: string;
  seconds: number;
  /** The addresses to play it from, best first. */
  sources: string[];
}

export interface LocalVideo extends Partial<SentVideo> {
  mediaType: string;
  /** True while its bytes are in the `fileParts` store, which is until a receipt has named their hash. */
  isOnPhone?: boolean;
}

/** A photo's metadata, or a video's. A photo's bytes are in the `photos` store, under its id. */
export interface LocalPhoto extends LocalFile {
  video?: LocalVideo;
  addedAt: number;
  method: "taken" | "picked";
  capture: SignedCapture;
  /** The position from the sensors at the shutter, or from a picked file's metadata. */
  position?: Position;
  /** From magnetic north if the photo was taken in the app, and from true north if it was picked. */
  heading?: number;
  /** The id that the server has given the photo. */
  serverID?: string;
  /** The marks that the author drew before sending, and afterwards those that the server has. */
  marks?: Mark[];
  retouch?: Retouch;
}

/** What the phone knew when a photo was taken or picked, or a video was started. */
export interface Observation extends Pick<LocalPhoto, "name" | "addedAt" | "method" | "position" | "heading"> {
  /** The values of the capture record, but for the file's hash and the link in the chain. */
  values: object;
}

/** Which draft a new photo or video belongs in. */
export interface Destination {
  userID: string;
  project: string;
  task?: string;
  after?: string;
  /** What a new draft starts with, in a project with jobs. */
  filing?: Pick<LocalReport, "job" | "shot" | "before" | "beforeOwn"> & { fields: Record<string, string> };
  /** How many photos a report can hold. */
  capacity: number;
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
      "version" | "status" | "withheld" | "locked" | "awaits_release" | "duplicate_of" | "sightings" | "documents"
    >,
    Partial<Pick<ReportProperties, "review" | "voice_note" | "job" | "reference" | "address" | "removal_reason">> {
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
  /** Its photos, and after them its videos. */
  photos: LocalPhoto[];
  /** The documents that the server does not have yet. Their bytes are in the `fileParts` store. */
  documents?: LocalFile[];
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
  /** True once the user has dismissed the thanks, or the offer to share the post. */
  wasAnnounced?: boolean;
  /** The version of the project's terms that its author had accepted when they sent it. */
  terms?: number;
  /** Its author's name and contact, which go ahead of a contest's entry. */
  entrant?: Entrant;
  /** The updates that were last fetched. */
  updates?: ReportUpdate[];
}

/** A user's confirmation that what a report shows is still there. */
export interface Sighting {
  userID: string;
  project: string;
  report: string;
  at: number;
  isSent?: boolean;
}

/** One chunk of a recording, as the recorder delivered it. */
export interface VoiceNotePart {
  reportID: string;
  /** Counts from 1. */
  number: number;
  bytes: ArrayBuffer;
}

export interface ShownJob {
  number: string;
  /** True if it is only carried over from another time or place, so that its user must confirm it. */
  isAssumed?: boolean;
}
