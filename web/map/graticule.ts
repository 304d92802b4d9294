import * as L from "leaflet";
import { create } from "../shared/dom";
import { wrapLongitude } from "./view";

const gridSteps = [1, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001, 0.0005, 0.0002, 0.0001];
const smallestGridGap = 80;
const minZoom = 12;

/** Draws lines of latitude and longitude over the built-in map, in views so close that it has little else to show. */
export class Graticule {
  private readonly canvas = create("canvas", { className: "map-graticule" });

  constructor(
    private readonly map: L.LeafletMap,
    private readonly compassLetters: string[],
  ) {}

  show(): void {
    this.map.createPane("graticule").append(this.canvas);
    this.map.on("zoomstart", () =>
      this.canvas.getContext("2d")?.clearRect(0, 0, this.canvas.width, this.canvas.height),
    );
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    scheme.onchange = () => this.draw();
    this.map.on("move", () => this.draw()).on("unload", () => Object.assign(scheme, { onchange: null }));
    this.draw();
  }

  private draw(): void {
    this.canvas.hidden = this.map.getZoom() < minZoom;
    const context = !this.canvas.hidden && this.canvas.getContext("2d");
    if (!context) return;
    const size = this.map.getSize();
    Object.assign(this.canvas, { width: size.x * devicePixelRatio, height: size.y * devicePixelRatio });
    Object.assign(this.canvas.style, { width: `${size.x}px`, height: `${size.y}px` });
    L.DomUtil.setPosition(this.canvas, this.map.containerPointToLayerPoint([0, 0]));
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = `11px ${getComputedStyle(document.body).fontFamily}`;
    context.textBaseline = "middle";
    this.drawGrid(context, size);
  }

  private drawGrid(context: CanvasRenderingContext2D, size: L.Point): void {
    const bounds = this.map.getBounds();
    const pixelsPerDegree = size.x / (bounds.getEast() - bounds.getWest());
    const step = gridSteps.filter((degrees) => degrees * pixelsPerDegree >= smallestGridGap).pop() ?? 1;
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

  private paint(context: CanvasRenderingContext2D, token: string): CanvasRenderingContext2D {
    context.fillStyle = getComputedStyle(this.canvas).getPropertyValue(token);
    return context;
  }
}

function multiples(step: number, from: number, to: number): number[] {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.max(0, Math.floor(to / step) - first + 1) }, (_, index) => (first + index) * step);
}
