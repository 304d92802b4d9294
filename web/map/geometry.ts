import type * as L from "leaflet";
import { nearestCopy } from "./view";

export interface Place {
  latitude: number;
  longitude: number;
}

export interface MultiPolygon {
  coordinates: [longitude: number, latitude: number][][][];
}

export interface AreaFeature {
  id: string;
  geometry: MultiPolygon;
  properties: { name: string; area_m2: number };
}

export interface RecordedPoint extends Place {
  time: string;
  accuracy_m?: number;
  altitude?: number;
  source?: "device" | "receiver";
  follows_gap?: boolean;
}

export type Corner = [latitude: number, longitude: number];

/** In the copy of the world that is nearest to the longitude `near`, so that nothing is torn at the antimeridian. */
export const cornerOf = ({ latitude, longitude }: Place, near: number): Corner => [
  latitude,
  nearestCopy(longitude, near),
];

export function ringsOf({ coordinates }: MultiPolygon, near: number): Corner[][][] {
  return coordinates.map((rings) => {
    let previous = near;
    return rings.map((ring) =>
      ring.map(([longitude, latitude]): Corner => {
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
