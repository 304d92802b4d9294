// Phrases that several screens choose or put together in the same way.
import * as format from "../format";
import { text } from ".";

export const distanceLabel = (metres: number): string => (metres < 20 ? text.post.here : format.length(metres));

export const editPhotoLabel = (number: number, photos: number): string =>
  photos > 1 ? text.darkroom.openNumbered({ number }) : text.darkroom.open;

export const pointsAndGaps = (points: number, gaps: number): string =>
  text.paths.pointCount({ count: points }) + (gaps > 0 ? `, ${text.paths.gapCount({ count: gaps })}` : "");
