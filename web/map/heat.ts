import * as L from "leaflet";
import { fetchJSON, latestOnly } from "../shared/api";
import type { HeatMap } from "../shared/api-types";
import { create } from "../shared/dom";
import { visibleBox, wrapLongitude } from "./view";

const radius = 26;

/** A heat map of the server's counts, from yellow for the fewest in view to dark red for the most. */
export class HeatLayer {
  private readonly canvas = create("canvas", { className: "heat" });
  private cells: HeatMap["cells"] = [];

  constructor(
    private readonly map: L.LeafletMap,
    url: string,
    onError: (error: Error) => void,
  ) {
    map.createPane("heat").append(this.canvas);
    const load = latestOnly(async (signal) => {
      const address = new URL(url, location.href);
      address.searchParams.set("bbox", visibleBox(map, 0.05));
      address.searchParams.set("zoom", String(map.getZoom()));
      this.cells = (await fetchJSON<HeatMap>(address.href, { signal })).cells;
      this.draw();
    }, onError);
    map.on("zoomstart", () => {
      this.canvas.width = 0;
    });
    map.on("moveend", () => void load());
    void load();
  }

  private draw(): void {
    const { x: width, y: height } = this.map.getSize();
    Object.assign(this.canvas, { width, height });
    L.DomUtil.setPosition(this.canvas, this.map.containerPointToLayerPoint([0, 0]));
    const context = this.canvas.getContext("2d");
    if (!context || width * height === 0) return;

    const density = this.density(width, height);
    const peak = Math.max(
      density.reduce((most, value) => Math.max(most, value), 0),
      4,
    );
    const picture = context.createImageData(width, height);
    density.forEach((value, index) => {
      if (value === 0) return;
      // A root scale, so that one report is still visible beside a hundred.
      const heat = (value / peak) ** 0.4;
      picture.data.set([255 - 95 * heat ** 3, 215 - 205 * heat, 60 - 30 * heat, Math.min(heat * 520, 215)], index * 4);
    });
    context.putImageData(picture, 0, 0);
  }

  private density(width: number, height: number): Float32Array {
    const [density, middle] = [new Float32Array(width * height), this.map.getCenter().lng];
    for (const [longitude = 0, latitude = 0, count = 0] of this.cells) {
      const { x, y } = this.map.latLngToContainerPoint([latitude, wrapLongitude(longitude, middle)]);
      for (let row = Math.max(Math.ceil(y - radius), 0); row < Math.min(y + radius, height); row += 1) {
        for (let column = Math.max(Math.ceil(x - radius), 0); column < Math.min(x + radius, width); column += 1) {
          const nearness = Math.max(1 - ((column - x) ** 2 + (row - y) ** 2) / radius ** 2, 0);
          density[row * width + column] = (density[row * width + column] ?? 0) + count * nearness ** 4;
        }
      }
    }
    return density;
  }
}
