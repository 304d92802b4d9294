// The records of jobs, and of a reviewer's work.
import type { JobSummary, Mark, ReportProperties, SiteJob } from "../../../shared/api-types";
import type { Position } from "../../../shared/position";
import type { Failure, SentVideo } from "./reports";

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
  /** Set if the photo is the poster of a video. */
  video?: SentVideo;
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
    Pick<ReportProperties, "description" | "fields" | "version" | "shot" | "documents"> {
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
