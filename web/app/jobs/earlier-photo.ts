// A photo of a job that a new one can be paired with.
import { stored } from "../state";
import type { JobPhoto, JobReport } from "../storage/records/jobs";
import type { LocalPhoto, LocalReport } from "../storage/records/reports";
import { readBytes } from "../storage/reports";
import { loadJobPicture } from "./job-pictures";

export type EarlierPhoto = Pick<JobReport, "title" | "at" | "author"> &
  ({ photo: JobPhoto; own?: undefined } | { own: LocalPhoto; photo?: undefined });

/** What the camera has been opened for from a job's sheet. */
export interface Aim {
  /** The job's number. */
  job: string;
  shot?: string;
  before?: EarlierPhoto;
}

export const keyOf = ({ photo, own }: EarlierPhoto): string => (photo ?? own).id;

/** What a draft stores about the photo that it follows. */
export const pairingWith = (earlier: EarlierPhoto | undefined): Pick<LocalReport, "before" | "beforeOwn"> => ({
  before: earlier?.photo?.id,
  beforeOwn: earlier?.own?.id,
});

/** The photo's thumbnail, or its large picture. Either is rejected if it is neither on the phone nor to be fetched. */
export async function loadEarlier({ photo, own }: EarlierPhoto, size: "small" | "large"): Promise<Blob> {
  if (photo)
    return loadJobPicture(size === "large" ? photo.previewURL : photo.thumbnailURL, stored.get().account?.token);
  const bytes = await readBytes(size === "large" ? "photos" : "thumbnails", own.id);
  if (!bytes) throw new Error("The photo is not on this phone");
  return new Blob([bytes]);
}
