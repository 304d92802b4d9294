// The object stores of the current database version. Changing them needs a new step in migrations.ts.
// Unsent work outlives releases, so any change to a record but a new optional key needs one too.

import type { DeviceKey, RecentRecipients, Settings } from "./records/account";
import type { FilePart, IncomingFile } from "./records/attachments";
import type { CachedAreas, CachedFeed, MapCentre, MapTile, StoredForms } from "./records/caches";
import type { LocalPath, LocalTask, PathPoint } from "./records/fieldwork";
import type { CachedWorkList, Decision, JobAlbum, JobChoice, JobList } from "./records/jobs";
import type { LastValues, LocalReport, Sighting, VoiceNotePart } from "./records/reports";

/** The key and the record type of each object store. The key paths are in migrations.ts. */
export interface Schema {
  /** Values of which there is only one. Use `readSetting` and `changeSetting`, which know each one's type. */
  settings: { key: keyof Settings; value: Settings[keyof Settings] };
  deviceKeys: { key: string; value: DeviceKey };

  // The user's work, which may exist nowhere else.
  reports: { key: string; value: LocalReport };
  photos: { key: string; value: ArrayBuffer };
  thumbnails: { key: string; value: ArrayBuffer };
  voiceNoteParts: { key: [reportID: string, number: number]; value: VoiceNotePart };
  fileParts: { key: [fileID: string, end: number]; value: FilePart };
  incomingFiles: { key: string; value: IncomingFile };
  paths: { key: string; value: LocalPath };
  pathPoints: { key: [pathID: string, index: number]; value: PathPoint };
  tasks: { key: [userID: string, taskID: string]; value: LocalTask };
  sightings: { key: [userID: string, reportID: string]; value: Sighting };
  decisions: { key: [userID: string, id: string]; value: Decision };

  // What the user last entered or looked at.
  lastValues: { key: [userID: string, projectID: string]; value: LastValues };
  recipients: { key: string; value: RecentRecipients };
  mapCentres: { key: string; value: MapCentre };
  jobChoices: { key: [userID: string, slug: string]; value: JobChoice };

  // Server data that is cached for offline use.
  forms: { key: [projectID: string, version: number]; value: StoredForms };
  areas: { key: string; value: CachedAreas };
  feeds: { key: string; value: CachedFeed };
  mapTiles: { key: [slug: string, column: number, row: number]; value: MapTile };
  jobLists: { key: [userID: string, slug: string]; value: JobList };
  jobAlbums: { key: [userID: string, jobID: string]; value: JobAlbum };
  workLists: { key: [userID: string, slug: string]; value: CachedWorkList };
}

export type StoreName = keyof Schema;
