// Phrases that several screens choose or put together in the same way.

import type { ReportProperties } from "../../shared/api-types";
import { valueIn } from "../../shared/field-values";
import * as format from "../format";
import { isStill } from "../storage/attachments";
import { text } from ".";

export const distanceLabel = (metres: number): string => (metres < 20 ? text.post.here : format.length(metres));

export const editPhotoLabel = (number: number, photos: number): string =>
  photos > 1 ? text.darkroom.openNumbered({ number }) : text.darkroom.open;

export const pointsAndGaps = (points: number, gaps: number): string =>
  text.paths.pointCount({ count: points }) + (gaps > 0 ? `, ${text.paths.gapCount({ count: gaps })}` : "");

/** Why a post is not public, with the reviewer's reason if it was removed. */
export function withheldLabel({
  withheld = "",
  removal_reason: reason,
}: Pick<ReportProperties, "withheld" | "removal_reason">): string {
  return reason ? text.post.removedFor({ reason }) : (valueIn(text.post.withheld, withheld) ?? withheld);
}

/** Counts photos and videos, as in "2 photos and 1 video". */
export function contentsOf(all: { video?: object }[]): string {
  const stills = all.filter(isStill).length;
  const [photos, videos] = [text.photos.untitled({ count: stills }), text.video.count({ count: all.length - stills })];
  return stills === all.length ? photos : stills === 0 ? videos : text.video.both({ photos, videos });
}
