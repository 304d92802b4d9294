import * as L from "leaflet";
import { fetchJSON } from "../shared/api";
import type { MapLayer, MapLayerPage } from "../shared/api-types";
import { create } from "../shared/dom";
import { say } from "../shared/say";
import { addControl, chooseLayers } from "./layer-chooser";
import { LayerStack } from "./layer-stack";
import { maxZoom, type TileAccess } from "./tile-layer";
import { visibleBox } from "./view";

const pageWords = {
  layers: say("Layers"),
  streets: say("Streets"),
  imagery: say("Satellite"),
  zoomIn: say("Zoom in"),
  zoomOut: say("Zoom out"),
  /** The letters of the four compass points, clockwise from north. */
  compassLetters: ["N", "E", "S", "W"],
};
export type MapWords = typeof pageWords;

/** Where a map gets its layers and their tiles. */
export interface MapSource extends TileAccess {
  layers(): Promise<MapLayer[]>;
  /** Adds a button that offers to save the view. */
  saving?: { label: string; offer(bbox: string): void };
}

const pageSource: MapSource = {
  layers: async () => (await fetchJSON<MapLayerPage>(document.body.dataset.layers ?? "/api/v1/map/layers")).items,
};

interface MapOptions {
  scrollWheelZoom?: boolean;
  words?: MapWords;
  source?: MapSource;
}

/** Creates a map with its project's layers, over the built-in map, which shows wherever they cannot be loaded. */
export function createMap(
  container: HTMLElement,
  { words = pageWords, source = pageSource, ...options }: MapOptions = {},
): L.LeafletMap {
  const map = L.map(container, { minZoom: 0, maxZoom, zoomSnap: 0.25, ...options }).setView([25, 10], 1);
  labelZoomButtons(container, words);
  let isRemoved = false;
  // Leaflet ends a resize or a zoom some 250 ms later, even on a map that has been removed meanwhile.
  map.on("unload", () => {
    isRemoved = true;
    Object.assign(map.off("movestart zoomstart moveend zoomend"), { _animatingZoom: false });
    // An answer from the server may come later still, and ask where the map is.
    const panePosition = map._getMapPanePos();
    map._getMapPanePos = () => panePosition;
  });
  L.control.scale({ imperial: false }).addTo(map);
  map.attributionControl.setPrefix(false);

  const stack = new LayerStack(map, source, words.compassLetters);
  const { saving } = source;
  if (saving) {
    const onclick = (): void => saving.offer(visibleBox(map));
    addControl(map, create("button", { type: "button", className: "map-button", onclick }, saving.label));
  }
  void source
    .layers()
    .catch(() => [])
    .then((layers) => isRemoved || chooseLayers(map, stack, layers, words));
  return map;
}

function labelZoomButtons(container: HTMLElement, { zoomIn, zoomOut }: MapWords): void {
  for (const [direction, label] of Object.entries({ in: zoomIn, out: zoomOut })) {
    const button = container.querySelector(`.leaflet-control-zoom-${direction}`);
    for (const attribute of ["title", "aria-label"]) button?.setAttribute(attribute, label);
  }
}

export function pinIcon(headings: number[] = [], className = "pin", label = ""): ReturnType<typeof L.divIcon> {
  const cones = headings.map((heading) => {
    const cone = create("span", { className: "view-cone" });
    cone.style.transform = `rotate(${heading}deg)`;
    return cone;
  });
  const html = create("div", {}, ...cones, create("span", { className: "pin-dot" }, label));
  return L.divIcon({ html, className, iconSize: [24, 24] });
}
