import { distance } from "../core";
import type { LocalPhoto } from "../storage/records/reports";

export const occasionMetres = 500;

type Moment = Pick<LocalPhoto, "addedAt" | "position"> & Partial<Pick<LocalPhoto, "method">>;

/** The position by which a photo is grouped. Picked photos have none, so that those picked together stay together. */
const placeOf = ({ method, position }: Moment): Moment["position"] => (method === "picked" ? undefined : position);

/**
 * Whether a photo belongs with earlier ones: within 500 m and 30 minutes. A report has only one position and one job.
 */
export function isSameOccasion(photo: Moment, earlier: Moment[]): boolean {
  const [origin, place] = [earlier.map(placeOf).find(Boolean), placeOf(photo)];
  const isNear = !origin || !place || distance(origin, place) <= occasionMetres;
  return isNear && earlier.some(({ addedAt }) => photo.addedAt - addedAt <= 30 * 60_000);
}
