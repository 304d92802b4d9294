import type { Area, LeafletMap } from "leaflet";

export type Box = [west: number, south: number, east: number, north: number];

/** The visible area as the API's `bbox`. The server normalises longitudes beyond ±180°. */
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

/** Shifts a longitude by whole turns to be nearest to `reference`, because a map can be panned around the world. */
export function wrapLongitude(longitude: number, reference: number): number {
  return longitude + 360 * Math.round((reference - longitude) / 360);
}

export function boundsOf([west = 0, south = 0, east = 0, north = 0]: number[], near = west): Area {
  const start = wrapLongitude(west, near);
  const width = east >= west ? east - west : east - west + 360;
  return [
    [south, start],
    [north, start + width],
  ];
}
