import * as L from "leaflet";
import type { Area } from "../shared/api-types";
import { create } from "../shared/dom";
import { ringsOf } from "./geometry";
import { visibleBox } from "./view";

/** Loads the areas that intersect a bounding box. */
export type AreaSource = (bbox: string) => Promise<Area[]>;

/** A project's areas, under everything else on a map. */
export class AreaLayer {
  private shapes = new Map<string, L.Shape>();
  private readonly pane: HTMLElement;
  private generation = 0;
  onDraw?: (area: Area, shape: L.Shape) => void;
  /** Called with all drawn areas whenever that set changes. */
  onChange?: (areas: Area[]) => void;

  constructor(
    private readonly map: L.LeafletMap,
    private readonly source: AreaSource,
  ) {
    this.pane = map.createPane("areas");
    map.on("moveend", () => void this.load());
    map.on("unload", () => this.generation++);
    // Wait until the page has set the map's first view.
    setTimeout(() => this.generation === 0 && void this.load());
  }

  /** Zooms to an area, and shows its name. */
  show(id: string): void {
    const chosen = this.shapes.get(id);
    for (const shape of this.shapes.values()) shape.closeTooltip();
    if (chosen) this.map.fitBounds(chosen.getBounds(), { padding: [44, 44], maxZoom: 18, animate: false });
    chosen?.openTooltip();
  }

  private async load(): Promise<void> {
    const generation = ++this.generation;
    this.pane.classList.toggle("is-far", this.map.getZoom() < 11);
    // Ignore errors, because the map is useful without its areas.
    const areas = await this.source(visibleBox(this.map, 0.2)).catch(() => undefined);
    if (!areas || generation !== this.generation) return;
    const stale = this.shapes;
    this.shapes = new Map(areas.map((area) => [area.id, stale.get(area.id) ?? this.draw(area)]));
    for (const [id, shape] of stale) if (!this.shapes.has(id)) shape.remove();
    if (areas.length !== stale.size || areas.some(({ id }) => !stale.has(id))) this.onChange?.(areas);
  }

  private draw(area: Area): L.Shape {
    const shape = L.polygon(ringsOf(area.geometry, this.map.getCenter().lng), {
      className: "area-shape",
      pane: "areas",
    })
      .bindTooltip(create("span", {}, area.properties.name), { sticky: true })
      .addTo(this.map);
    this.onDraw?.(area, shape);
    return shape;
  }
}
