import { distance } from "../core";
import type { LocalPhoto } from "../storage/records";

type Moment = Pick<LocalPhoto, "addedAt" | "position">;

/** A report has one position and one job, so what was left elsewhere or long ago must not swallow a new photo. */
export function isSameOccasion(photo: Moment, earlier: Moment[]): boolean {
  const origin = earlier.find(({ position }) => position)?.position;
  const isNear = !origin || !photo.position || distance(origin, photo.position) <= 500;
  return isNear && earlier.some(({ addedAt }) => photo.addedAt - addedAt <= 30 * 60_000);
}
