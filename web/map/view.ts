import type { Area, LeafletMap } from "leaflet";

export type Box = [west: number, south: number, east: number, north: number];

/** What the map shows, as the API's `bbox`. The server folds longitudes from other copies of the world. */
export function visibleBox(map: LeafletMap, margin = 0): string {
  const bounds = map.getBounds().pad(margin);
  const box: Box = [
    bounds.getWest(),
    Math.max(bounds.getSouth(), -90),
    bounds.getEast(),
    Math.min(bounds.getNorth(), 90),
  ];
  return box.map((degrees) => degrees.toFixed(6)).join(",");
}

/** The copy of a longitude that is nearest to `reference`: a map can be panned round and round the world. */
export function nearestCopy(longitude: number, reference: number): number {
  return longitude + 360 * Math.round((reference - longitude) / 360);
}

export function areaOf([west = 0, south = 0, east = 0, north = 0]: number[], near = west): Area {
  const start = nearestCopy(west, near);
  const width = east >= west ? east - west : east - west + 360;
  return [
    [south, start],
    [north, start + width],
  ];
}
