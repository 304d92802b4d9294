import * as L from "leaflet";
import type { MultiPolygon, Point } from "../shared/api-types";
import { pinIcon } from "./base-map";
import { type LatLngPair, ringsOf } from "./geometry";

/** Where a task's photos are to be taken. */
export interface Target {
  area?: MultiPolygon | null;
  point?: Point | null;
}

/** Draws a task's area or point, and returns its corners. */
export function drawTarget(map: L.LeafletMap, { area, point }: Target): LatLngPair[] {
  if (area) {
    const rings = ringsOf(area, area.coordinates[0]?.[0]?.[0]?.[0] ?? 0);
    L.polygon(rings, { className: "area-shape is-target", interactive: false }).addTo(map);
    return rings.flat(2);
  }
  if (!point) return [];
  const [longitude = 0, latitude = 0] = point.coordinates;
  const corner: LatLngPair = [latitude, longitude];
  L.marker(corner, { icon: pinIcon([], "pin target"), interactive: false, keyboard: false, zIndexOffset: -50 }).addTo(
    map,
  );
  return [corner];
}
