import * as L from "leaflet";
import type { RecordedPoint } from "../shared/api-types";
import { type LatLngPair, toLatLng } from "./geometry";

/** The points in each piece of a line. Leaflet reprojects a whole line for each new point, so long ones are split. */
const pieceLength = 200;

/** Draws a walked path, with dashed gaps. Points can be appended. */
export class PathLayer {
  readonly corners: LatLngPair[] = [];
  private piece?: { shape: L.Shape; length: number };

  constructor(private readonly map: L.LeafletMap) {}

  /** Draws the points that have been added since the last call. */
  extend(points: readonly RecordedPoint[]): void {
    let fresh: LatLngPair[] = [];
    for (const point of points.slice(this.corners.length)) {
      const last = this.corners[this.corners.length - 1];
      const corner = toLatLng(point, last?.[1] ?? point.longitude);
      if (last && point.follows_gap) {
        this.append(fresh);
        L.polyline([last, corner], { className: "path-gap", interactive: false }).addTo(this.map);
        [fresh, this.piece] = [[], undefined];
      } else if (last && (this.piece?.length ?? 0) + fresh.length >= pieceLength) {
        this.append(fresh);
        [fresh, this.piece] = [[last], undefined];
      }
      fresh.push(corner);
      this.corners.push(corner);
    }
    this.append(fresh);
  }

  /** Joins the end to the start. */
  close(): void {
    L.polygon(this.corners, { className: "path-enclosure", interactive: false }).addTo(this.map);
  }

  /** The index of the nearest point within a finger's width of a tap. */
  indexAt(place: L.LatLng): number | undefined {
    const finger = this.map.latLngToContainerPoint(place);
    let [best, least] = [undefined as number | undefined, 28];
    for (const [index, corner] of this.corners.entries()) {
      const { x, y } = this.map.latLngToContainerPoint(corner);
      const distance = Math.hypot(x - finger.x, y - finger.y);
      if (distance <= least) [best, least] = [index, distance];
    }
    return best;
  }

  private append(corners: LatLngPair[]): void {
    if (corners.length === 0) return;
    if (this.piece) for (const corner of corners) this.piece.shape.addLatLng(corner);
    const shape =
      this.piece?.shape ?? L.polyline(corners, { className: "path-line", interactive: false }).addTo(this.map);
    this.piece = { shape, length: (this.piece?.length ?? 0) + corners.length };
  }
}
