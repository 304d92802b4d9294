import type { Project } from "../../shared/api-types";
import { positionIn } from "../../shared/exif-position";
import { randomUUID } from "../../shared/uuid";
import { sign } from "../account/device-key";
import type { Attitude } from "../core";
import { sha256Of } from "../digest";
import { isOfJob } from "../jobs/checklist";
import { jobField } from "../jobs/job-numbers";
import { Observable } from "../observable";
import { isIOS } from "../platform";
import type { SensedReading } from "../sensors/position";
import { measureSpace } from "../sensors/storage-space";
import { addToDraft } from "../storage/drafts";
import type { Account } from "../storage/records/account";
import type { ChainState } from "../storage/records/attachments";
import type { Destination, LocalPhoto, LocalReport, Observation } from "../storage/records/reports";
import { storeThumbnail } from "../storage/reports";
import { chainedRecord } from "./chain";
import { isSameOccasion } from "./occasion";
import { makeThumbnail } from "./scaling";
import { shrink } from "./shrink";

export interface ShotTarget {
  account: Account;
  project: Project;
  /** The id of the task that the photo is for. */
  task?: string;
  /** The id of the report that the task is to clean up. */
  after?: string;
  /** In a project with jobs: the job that the camera showed, and what the photo is for. */
  filing?: Pick<LocalReport, "job" | "shot" | "before" | "beforeOwn">;
}

/** A photo with the time and the sensor readings from the moment it was taken. */
export interface Shot extends ShotTarget {
  file: Blob;
  name: string;
  time: Date;
  /** The sensor readings. Undefined for a picked photo. */
  sensors?: SensedReading & Attitude;
  /** True once the browser has been asked to save it as a file, which it may not have done. */
  wasOffered?: boolean;
}

/** Photos that could not be stored. They stay in memory until a retry succeeds or the user has found them saved. */
export const unstored = new Observable<Shot[]>([]);

/** Signs the photo and adds it to the draft. Resolves to whether it is safely on disk. */
export async function storeShot(shot: Shot, start = performance.now()): Promise<boolean> {
  try {
    const [original, longSide] = [await shot.file.arrayBuffer(), shot.project.settings.shrink_to_px];
    const bytes = longSide ? await shrink(original, longSide, shot.sensors ? "taken" : "picked") : original;
    const name = bytes === original ? shot.name : shot.name.replace(/\.png$/, ".jpg");
    const signed = await signObservation(observe({ ...shot, name }), await sha256Of(bytes), shot.account.user.id);
    const position = shot.sensors ? signed.position : positionIn(bytes);
    const [photo, destination] = [
      { ...signed, id: randomUUID(), byteCount: bytes.byteLength, position },
      destinationOf(shot),
    ];
    // Stored as plain bytes and never rewritten, because Safari has corrupted stored Blobs.
    await addToDraft(photo, destination, fitsInto(photo, destination), ({ photos }) => photos.put(bytes, photo.id));
    performance.measure("photo-stored", { start });
    // Use the stored bytes, because a picked file can be deleted.
    await makeThumbnail(new Blob([bytes]))
      .then((thumbnail) => storeThumbnail(photo.id, thumbnail))
      .catch(() => undefined);
    return true;
  } catch {
    unstored.set([...unstored.get(), shot]);
    return false;
  } finally {
    void measureSpace();
  }
}

export const destinationOf = ({ account, project, task, after, filing }: ShotTarget): Destination => ({
  userID: account.user.id,
  project: project.slug,
  task,
  after,
  filing: filing && { ...filing, fields: filing.job ? { [jobField]: filing.job.number } : {} },
  capacity: account.maxPhotosPerReport,
});

export const fitsInto =
  (photo: LocalPhoto, destination: Destination) =>
  (draft: LocalReport): boolean =>
    isSameOccasion(photo, draft.photos) && isFiledAlike(draft, destination);

/** A report has one job, and a required shot or an "after" photo has a report of its own. */
const isFiledAlike = (draft: LocalReport, { filing }: Destination): boolean =>
  !filing ||
  (isOfJob(draft, filing.job?.number ?? "") &&
    (["shot", "before", "beforeOwn"] as const).every((key) => draft[key] === filing[key]));

/** Removes the user's photos from `unstored` and returns them, so that a second tap finds none. */
export function takeUnstored(userID: string): Shot[] {
  const own = unstoredOf(userID, unstored.get());
  unstored.set(unstored.get().filter((shot) => !own.includes(shot)));
  return own;
}

export const unstoredOf = (userID: string, shots: Shot[]): Shot[] =>
  shots.filter(({ account }) => account.user.id === userID);

export function observe({ name, time, account, project, sensors }: Omit<Shot, "file">): Observation {
  const method = sensors ? "taken" : "picked";
  const { fix, age, centroid, azimuth, tilt }: Partial<SensedReading & Attitude> = sensors ?? {};
  const position = centroid ?? (fix && { latitude: fix.latitude, longitude: fix.longitude });

  const values = {
    project_id: project.id,
    author_id: account.user.id,
    method,
    device_time: time.toISOString(),
    utc_offset: offsetOf(time),
    ...position,
    position_source: fix?.source,
    fix: fix && {
      latitude: fix.latitude,
      longitude: fix.longitude,
      accuracy_m: fix.accuracy,
      altitude: fix.altitude,
      // The standard specifies height above the ellipsoid, but iOS and NMEA give it above sea level.
      altitude_datum: fix.altitude === undefined ? undefined : isIOS || fix.details ? "sea_level" : "ellipsoid",
      time: new Date(fix.time).toISOString(),
      age_s: age === undefined ? undefined : Math.round(age * 10) / 10,
      ...fix.details,
    },
    sample_count: centroid && sensors?.samples?.count,
    was_still: sensors?.isStill,
    heading: azimuth,
    heading_reference: azimuth === undefined ? undefined : "magnetic_north",
    tilt,
  };
  return { name, addedAt: time.getTime(), method, position, heading: azimuth, values };
}

export async function signObservation(
  { values, ...facts }: Observation,
  sha256: string,
  userID: string,
  start?: ChainState,
): Promise<Omit<LocalPhoto, "id" | "byteCount">> {
  const record = await chainedRecord({ version: 1, sha256, ...values }, facts.addedAt, userID, start);
  return { ...facts, sha256, capture: await sign(record, userID) };
}

function offsetOf(time: Date): string {
  const minutes = -time.getTimezoneOffset();
  const padded = (value: number): string => String(Math.floor(value)).padStart(2, "0");
  return `${minutes < 0 ? "-" : "+"}${padded(Math.abs(minutes) / 60)}:${padded(Math.abs(minutes) % 60)}`;
}
