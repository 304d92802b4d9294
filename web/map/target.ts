import * as L from "leaflet";
import { pinIcon } from "./base-map";
import { type Corner, type MultiPolygon, ringsOf } from "./geometry";

/** Where a task's photos are to be taken. */
export interface Target {
  area?: MultiPolygon | null;
  point?: { coordinates: [longitude: number, latitude: number] } | null;
}

/** Returns its corners. */
export function drawTarget(map: L.LeafletMap, { area, point }: Target): Corner[] {
  if (area) {
    const rings = ringsOf(area, area.coordinates[0]?.[0]?.[0]?.[0] ?? 0);
    L.polygon(rings, { className: "area-shape is-target", interactive: false }).addTo(map);
    return rings.flat(2);
  }
  if (!point) return [];
  const corner: Corner = [point.coordinates[1], point.coordinates[0]];
  L.marker(corner, { icon: pinIcon([], "pin target"), interactive: false, keyboard: false, zIndexOffset: -50 }).addTo(
    map,
  );
  return [corner];
}
