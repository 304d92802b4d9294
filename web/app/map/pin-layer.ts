import * as L from "leaflet";
import { pinIcon } from "../../map/base-map";
import { type LatLngPair, toLatLng, zoomTo } from "../../map/geometry";
import type { Position } from "../../shared/position";
import { crowdsOf, spreadAround } from "./spreading";

export interface Pin extends Position {
  id: string;
  title: string;
  headings: number[];
  className?: string;
}

/** From this zoom, pins that overlap are as good as at one spot. Further out, a tap on them zooms in. */
const spreadingZoom = 16;

interface Shown {
  id: string;
  /** Changes with anything that is drawn. */
  key: string;
  place: LatLngPair;
  marker: L.Marker;
}

/** Pins, of which those at one spot are spread around it on short lines, so that each can be tapped. */
export class PinLayer {
  private shown: Shown[] = [];
  private legs: L.Shape[] = [];

  constructor(
    private readonly map: L.LeafletMap,
    private readonly onChoose: (id: string) => void,
  ) {
    map.on("zoomend", () => this.spread());
  }

  /**
   * Replaces the pins. `centre` is the longitude of the copy of the world that they are put on. A pin that has not
   * changed keeps its marker, and so the focus.
   */
  show(pins: Pin[], centre: number): void {
    const stale = new Map(this.shown.map((shown) => [shown.key, shown]));
    this.shown = pins.map((pin) => {
      const place = toLatLng(pin, centre);
      const key = JSON.stringify([pin, place]);
      const kept = stale.get(key);
      stale.delete(key);
      if (kept) return kept;
      const marker = L.marker(place, { icon: pinIcon(pin.headings, pin.className), title: pin.title });
      return { id: pin.id, key, place, marker: marker.on("click", () => this.choose(pin.id)).addTo(this.map) };
    });
    for (const { marker } of stale.values()) marker.remove();
    this.spread();
  }

  private crowds(): Shown[][] {
    return crowdsOf(this.shown, ({ place }) => this.map.project(place));
  }

  private choose(id: string): void {
    const crowd = this.crowds().find((pins) => pins.some((pin) => pin.id === id)) ?? [];
    if (crowd.length < 2 || this.map.getZoom() >= spreadingZoom) this.onChoose(id);
    else
      zoomTo(
        this.map,
        crowd.map(({ place }) => place),
        17,
      );
  }

  private spread(): void {
    for (const leg of this.legs.splice(0)) leg.remove();
    for (const { marker, place } of this.shown) marker.setLatLng(place);
    if (this.map.getZoom() < spreadingZoom) return;
    for (const crowd of this.crowds()) {
      const [first, second] = crowd;
      if (!first || !second) continue;
      const spots = spreadAround(this.map.project(first.place), crowd.length);
      for (const [index, { marker, place }] of crowd.entries()) {
        const spot = this.map.unproject(spots[index] ?? [0, 0]);
        marker.setLatLng(spot);
        this.legs.push(L.polyline([place, spot], { className: "pin-leg", interactive: false }).addTo(this.map));
      }
    }
  }
}
