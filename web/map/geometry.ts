import type * as L from "leaflet";
import type { MultiPolygon } from "../shared/api-types";
import type { Position } from "../shared/position";
import { wrapLongitude } from "./view";

export type LatLngPair = [latitude: number, longitude: number];

/** Converts a position for Leaflet, wrapping its longitude towards `near` so that shapes survive the antimeridian. */
export const toLatLng = ({ latitude, longitude }: Position, near: number): LatLngPair => [
  latitude,
  wrapLongitude(longitude, near),
];

export function ringsOf({ coordinates }: MultiPolygon, near: number): LatLngPair[][][] {
  return coordinates.map((rings) => {
    let previous = near;
    return rings.map((ring) =>
      ring.map(([longitude = 0, latitude = 0]): LatLngPair => {
        previous = wrapLongitude(longitude, previous);
        return [latitude, previous];
      }),
    );
  });
}

export function zoomTo(map: L.LeafletMap, corners: LatLngPair[], maxZoom = 18): void {
  const [first] = corners;
  if (!first) return;
  const extreme = (pick: (a: number, b: number) => number): LatLngPair =>
    corners.reduce(([south, west], [latitude, longitude]) => [pick(south, latitude), pick(west, longitude)], first);
  map.fitBounds([extreme(Math.min), extreme(Math.max)], { padding: [44, 44], maxZoom, animate: false });
}
