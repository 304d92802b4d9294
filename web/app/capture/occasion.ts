import { distance } from "../core";
import type { LocalPhoto } from "../storage/records";

type Moment = Pick<LocalPhoto, "addedAt" | "position"> & Partial<Pick<LocalPhoto, "method">>;

/** Photos that are picked together stay together, wherever they were taken. */
const placeOf = ({ method, position }: Moment): Moment["position"] => (method === "picked" ? undefined : position);

/** A report has one position and one job, so what was left elsewhere or long ago must not swallow a new photo. */
export function isSameOccasion(photo: Moment, earlier: Moment[]): boolean {
  const [origin, place] = [earlier.map(placeOf).find(Boolean), placeOf(photo)];
  const isNear = !origin || !place || distance(origin, place) <= 500;
  return isNear && earlier.some(({ addedAt }) => photo.addedAt - addedAt <= 30 * 60_000);
}
