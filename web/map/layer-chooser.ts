import * as L from "leaflet";
import type { MapLayer } from "../shared/api-types";
import { create } from "../shared/dom";
import type { LayerStack } from "./layer-stack";

export interface LayerWords {
  layers: string;
  streets: string;
  imagery: string;
}

interface Choice {
  base?: string;
  hidden: string[];
}

/** Shows the layers, with a menu if there is a choice. This browser remembers it until the layers change. */
export function chooseLayers(map: L.LeafletMap, stack: LayerStack, layers: MapLayer[], words: LayerWords): void {
  const key = `map-choice ${layers.map(({ id }) => id.slice(0, 8))}`;
  const [bases, overlays] = [layers.filter((layer) => !layer.is_overlay), layers.filter((layer) => layer.is_overlay)];
  const hasChoice = bases.length > 1 || overlays.length > 0;
  const choice: Choice = { hidden: [], ...(hasChoice ? recall(key) : {}) };
  const base = (): MapLayer | undefined => bases.find(({ id }) => id === choice.base) ?? bases[0];
  const show = (): void =>
    stack.show(
      base(),
      overlays.filter(({ id }) => !choice.hidden.includes(id)),
      bases.find((layer) => layer.may_store),
    );
  show();
  if (!hasChoice) return;

  const names = new Map([
    ["streets", words.streets],
    ["satellite", words.imagery],
  ]);
  const options = [...(bases.length > 1 ? bases : []), ...overlays].map((layer) => {
    const input = create("input", {
      type: layer.is_overlay ? "checkbox" : "radio",
      name: "base",
      checked: layer.is_overlay ? !choice.hidden.includes(layer.id) : layer === base(),
    });
    input.addEventListener("change", (event) => {
      event.stopPropagation();
      if (!layer.is_overlay) choice.base = layer.id;
      else choice.hidden = input.checked ? choice.hidden.filter((id) => id !== layer.id) : [...choice.hidden, layer.id];
      show();
      localStorage.setItem(key, JSON.stringify(choice));
    });
    return create("label", {}, input, names.get(layer.id) ?? layer.name);
  });
  // A form of its own keeps the choice out of any form that the map is in.
  const menu = create(
    "details",
    { className: "map-layers" },
    create("summary", {}, words.layers),
    create("form", {}, ...options),
  );
  map.on("click", () => menu.removeAttribute("open"));
  addControl(map, menu);
}

/** A frame on another site may be refused the storage. */
function recall(key: string): Partial<Choice> {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "{}");
  } catch {
    return {};
  }
}

export function addControl(map: L.LeafletMap, element: HTMLElement): void {
  L.DomEvent.disableClickPropagation(element);
  Object.assign(new L.Control({ position: "topright" }), { onAdd: () => element }).addTo(map);
}
