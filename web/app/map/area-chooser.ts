import * as L from "leaflet";
import type { AreaLayer } from "../../map/areas";
import { create } from "../../shared/dom";

/** Adds a menu of the map's areas, for keyboard and screen reader users. Choosing its label passes an empty id. */
export function addAreaChooser(
  map: L.LeafletMap,
  layer: AreaLayer,
  label: string,
  onChosen: (id: string) => void,
): void {
  const list = create("select", { className: "map-button area-chooser", hidden: true });
  list.setAttribute("aria-label", label);
  const byName = new Intl.Collator(undefined, { numeric: true }).compare;
  layer.onChange = (areas) => {
    const chosen = list.value;
    const options = areas.map(({ id, properties }) => new Option(properties.name, id, false, id === chosen));
    list.replaceChildren(new Option(label, ""), ...options.sort((a, b) => byName(a.text, b.text)));
    list.hidden = areas.length === 0;
  };
  list.addEventListener("change", () => {
    onChosen(list.value);
    layer.show(list.value);
  });
  L.DomEvent.disableClickPropagation(list);
  Object.assign(new L.Control({ position: "topright" }), { onAdd: () => list }).addTo(map);
}
