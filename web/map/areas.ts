import * as L from "leaflet";
import type { Area } from "../shared/api-types";
import { create } from "../shared/dom";
import { ringsOf } from "./geometry";
import { visibleBox } from "./view";

/** Gives the areas that touch a box. */
export type AreaSource = (bbox: string) => Promise<Area[]>;

/** A project's areas, under everything else on a map. */
export class AreaLayer {
  private shapes = new Map<string, L.Shape>();
  private readonly pane: HTMLElement;
  private turn = 0;
  onDraw?: (area: Area, shape: L.Shape) => void;
  /** Told of all areas, whenever others are drawn than before. */
  onChange?: (areas: Area[]) => void;

  constructor(
    private readonly map: L.LeafletMap,
    private readonly source: AreaSource,
  ) {
    this.pane = map.createPane("areas");
    map.on("moveend", () => void this.load());
    map.on("unload", () => this.turn++);
    // After the page has given the map its first view.
    setTimeout(() => this.turn === 0 && void this.load());
  }

  /** Brings one into view, and names it. */
  show(id: string): void {
    const chosen = this.shapes.get(id);
    for (const shape of this.shapes.values()) shape.closeTooltip();
    if (chosen) this.map.fitBounds(chosen.getBounds(), { padding: [44, 44], maxZoom: 18, animate: false });
    chosen?.openTooltip();
  }

  private async load(): Promise<void> {
    const turn = ++this.turn;
    this.pane.classList.toggle("is-far", this.map.getZoom() < 11);
    // Areas are an extra: the map is of use without them.
    const areas = await this.source(visibleBox(this.map, 0.2)).catch(() => undefined);
    if (!areas || turn !== this.turn) return;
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
