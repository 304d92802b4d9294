import type * as L from "leaflet";
import type { MultiPolygon } from "../shared/api-types";
import type { Position } from "../shared/position";
import { nearestCopy } from "./view";

export type Corner = [latitude: number, longitude: number];

/** In the copy of the world that is nearest to the longitude `near`, so that nothing is torn at the antimeridian. */
export const cornerOf = ({ latitude, longitude }: Position, near: number): Corner => [
  latitude,
  nearestCopy(longitude, near),
];

export function ringsOf({ coordinates }: MultiPolygon, near: number): Corner[][][] {
  return coordinates.map((rings) => {
    let previous = near;
    return rings.map((ring) =>
      ring.map(([longitude = 0, latitude = 0]): Corner => {
        previous = nearestCopy(longitude, previous);
        return [latitude, previous];
      }),
    );
  });
}

export function frame(map: L.LeafletMap, corners: Corner[], maxZoom = 18): void {
  const [first] = corners;
  if (!first) return;
  const extreme = (pick: (a: number, b: number) => number): Corner =>
    corners.reduce(([south, west], [latitude, longitude]) => [pick(south, latitude), pick(west, longitude)], first);
  map.fitBounds([extreme(Math.min), extreme(Math.max)], { padding: [44, 44], maxZoom, animate: false });
}
