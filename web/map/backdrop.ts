import * as L from "leaflet";
import { fetchJSON, latestOnly } from "../shared/api";
import type { TownMarker, TownMarkerFeatureCollection } from "../shared/api-types";
import { create } from "../shared/dom";
import { visibleBox, wrapLongitude } from "./view";

type Rectangle = { x: number; y: number; width: number };

const gridSteps = [60, 30, 10, 5, 2, 1, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001, 0.0005, 0.0002, 0.0001];
const smallestGridGap = 80;

/** Draws a coordinate grid and town names, so that a map without tiles still shows where it is. */
export class Backdrop {
  private readonly canvas = create("canvas", { className: "map-backdrop" });
  private towns: TownMarker[] = [];
  private isNeeded = true;

  constructor(
    private readonly map: L.LeafletMap,
    private readonly compassLetters: string[],
  ) {
    map.createPane("backdrop").append(this.canvas);
    map.on("zoomstart", () => this.canvas.getContext("2d")?.clearRect(0, 0, this.canvas.width, this.canvas.height));
    map.on("move", () => this.draw()).on("moveend", () => void this.loadTowns());
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    scheme.onchange = () => this.draw();
    map.on("unload", () => {
      [this.isNeeded, scheme.onchange] = [false, null];
    });
    void this.loadTowns();
  }

  setNeeded(isNeeded: boolean): void {
    if (isNeeded === this.isNeeded) return;
    this.isNeeded = isNeeded;
    this.canvas.hidden = !isNeeded;
    void this.loadTowns();
  }

  private readonly loadTowns = latestOnly(
    async (signal) => {
      if (!this.isNeeded) return;
      this.draw();
      const url = `/api/v1/towns?limit=1000&bbox=${visibleBox(this.map, 0.1)}`;
      this.towns = (await fetchJSON<TownMarkerFeatureCollection>(url, { signal })).features;
      this.draw();
    },
    // If the server is unreachable too, keep the grid and the towns that were loaded earlier.
    () => undefined,
  );

  private draw(): void {
    const context = this.isNeeded && this.canvas.getContext("2d");
    if (!context) return;
    const size = this.map.getSize();
    Object.assign(this.canvas, { width: size.x * devicePixelRatio, height: size.y * devicePixelRatio });
    Object.assign(this.canvas.style, { width: `${size.x}px`, height: `${size.y}px` });
    L.DomUtil.setPosition(this.canvas, this.map.containerPointToLayerPoint([0, 0]));
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = `11px ${getComputedStyle(document.body).fontFamily}`;
    context.textBaseline = "middle";
    this.drawGrid(context, size);
    this.drawTowns(context);
  }

  private drawGrid(context: CanvasRenderingContext2D, size: L.Point): void {
    const bounds = this.map.getBounds();
    const pixelsPerDegree = size.x / (bounds.getEast() - bounds.getWest());
    const step = gridSteps.filter((degrees) => degrees * pixelsPerDegree >= smallestGridGap).pop() ?? 60;
    const [north = "", east = "", south = "", west = ""] = this.compassLetters;
    const name = (degrees: number, positive: string, negative: string): string => {
      const rounded = Number(Math.abs(degrees).toFixed(4));
      return `${rounded}°${rounded === 0 || rounded === 180 ? "" : degrees > 0 ? positive : negative}`;
    };

    for (const longitude of multiples(step, bounds.getWest(), bounds.getEast())) {
      const { x } = this.map.latLngToContainerPoint([0, longitude]);
      this.paint(context, "--map-line").fillRect(x, 0, 1, size.y);
      this.paint(context, "--map-text").fillText(name(wrapLongitude(longitude, 0), east, west), x + 4, 10);
    }
    for (const latitude of multiples(step, Math.max(bounds.getSouth(), -85), Math.min(bounds.getNorth(), 85))) {
      const { y } = this.map.latLngToContainerPoint([latitude, 0]);
      this.paint(context, "--map-line").fillRect(0, y, size.x, 1);
      const text = name(latitude, north, south);
      if (y > 30) this.paint(context, "--map-text").fillText(text, size.x - context.measureText(text).width - 4, y - 8);
    }
  }

  /** Draws every town as a dot, which outlines the land, and labels the largest ones that have room. */
  private drawTowns(context: CanvasRenderingContext2D): void {
    const centre = this.map.getCenter().lng;
    const places = this.towns.map(({ geometry, properties }) => {
      const [longitude = 0, latitude = 0] = geometry.coordinates;
      return { ...properties, ...this.map.latLngToContainerPoint([latitude, wrapLongitude(longitude, centre)]) };
    });
    this.paint(context, "--map-town");
    for (const { x, y } of places) {
      context.beginPath();
      context.arc(x, y, 2.5, 0, 2 * Math.PI);
      context.fill();
    }

    const labels: Rectangle[] = [];
    this.paint(context, "--map-text");
    for (const { name, x, y } of places) {
      const label = { x, y, width: context.measureText(name).width + 28 };
      if (y < 24 || labels.some((other) => overlaps(label, other))) continue;
      labels.push(label);
      context.fillRect(x - 1.5, y - 1.5, 3, 3);
      context.fillText(name, x + 6, y);
    }
  }

  private paint(context: CanvasRenderingContext2D, token: string): CanvasRenderingContext2D {
    context.fillStyle = getComputedStyle(this.canvas).getPropertyValue(token);
    return context;
  }
}

function multiples(step: number, from: number, to: number): number[] {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.max(0, Math.floor(to / step) - first + 1) }, (_, index) => (first + index) * step);
}

function overlaps(a: Rectangle, b: Rectangle): boolean {
  return Math.abs(a.y - b.y) < 26 && a.x < b.x + b.width && b.x < a.x + a.width;
}
