import type * as L from "leaflet";
import type { MapLayer } from "../shared/api-types";
import { create } from "../shared/dom";
import { Graticule } from "./graticule";
import { type TileAccess, tileLayer } from "./tile-layer";

const builtIn: MapLayer = {
  id: "built-in",
  name: "",
  url: "/api/v1/map/{z}/{x}/{y}.png",
  credit: "Natural Earth, GeoNames",
  min_zoom: 0,
  max_zoom: 15,
  is_overlay: false,
  is_imagery: false,
  may_store: true,
  is_openstreetmap: false,
};
const creditLinks = new Map([["© OpenStreetMap contributors", "https://www.openstreetmap.org/copyright"]]);
/** How long a map may stay empty before the layers below are shown. */
const patienceMilliseconds = 2000;

/** A map's tiles: a base map and overlays, over what is shown wherever the base map fails. */
export class LayerStack {
  private readonly shown = new Map<string, { tiles: L.Layer; credit: string }>();
  private readonly graticule: Graticule;
  private wait: number | undefined;
  private isRemoved = false;

  constructor(
    private readonly map: L.LeafletMap,
    private readonly access: TileAccess,
    compassLetters: string[],
  ) {
    for (const pane of ["built-in", "spare"]) map.createPane(pane);
    this.graticule = new Graticule(map, compassLetters);
    this.waitFor(() => this.showBuiltIn());
    map.on("unload", () => {
      this.isRemoved = true;
    });
  }

  /** `spare` is a base map that can be saved, and so may show where `base` cannot be loaded. */
  show(base: MapLayer | undefined, overlays: MapLayer[], spare: MapLayer | undefined): void {
    if (this.isRemoved) return;
    for (const id of this.shown.keys()) if (id !== builtIn.id) this.remove(id);
    clearTimeout(this.wait);
    // Only the street maps of the server's options are known to cover the world.
    if (!base || base.id !== "streets" || base.min_zoom > 0) this.showBuiltIn();
    if (base) {
      const fallBack = (): void => {
        this.showBuiltIn();
        if (spare && spare !== base) this.add(spare, "spare");
      };
      this.waitFor(fallBack);
      this.add(base, "tilePane")
        ?.on("tileerror", fallBack)
        .on("loading", () => this.waitFor(fallBack))
        .on("tileload", () => clearTimeout(this.wait));
    }
    for (const overlay of overlays) this.add(overlay, "tilePane");
  }

  private waitFor(fallBack: () => void): void {
    clearTimeout(this.wait);
    this.wait = setTimeout(fallBack, patienceMilliseconds);
  }

  private showBuiltIn(): void {
    if (this.add(builtIn, "built-in")) this.graticule.show();
  }

  private add(layer: MapLayer, pane: string): L.Layer | undefined {
    if (this.isRemoved || this.shown.has(layer.id)) return undefined;
    const href = creditLinks.get(layer.credit);
    // Leaflet takes a credit as HTML.
    const credit =
      layer.credit && (href ? create("a", { href }, layer.credit) : create("span", {}, layer.credit)).outerHTML;
    const tiles = tileLayer(layer, pane, this.access).addTo(this.map);
    this.shown.set(layer.id, { tiles, credit });
    this.map.attributionControl.addAttribution(credit);
    return tiles;
  }

  private remove(id: string): void {
    const { tiles, credit = "" } = this.shown.get(id) ?? {};
    tiles?.remove();
    this.map.attributionControl.removeAttribution(credit);
    this.shown.delete(id);
  }
}
