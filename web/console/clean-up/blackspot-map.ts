import * as L from "leaflet";
import { pinIcon } from "../../map/base-map";
import { showAllReports } from "../../map/clusters";
import { type LatLngPair, ringsOf, zoomTo } from "../../map/geometry";
import { HeatLayer } from "../../map/heat";
import { boundsOf, visibleBox } from "../../map/view";
import type { MultiPolygon } from "../../shared/api-types";
import { create, each, find } from "../../shared/dom";
import { say } from "../../shared/say";
import { projectMap } from "../project-map";
import { showError } from "../toast";

export function showBlackspots(container: HTMLElement): void {
  const { blackspots = "[]", heat = "", clusters = "" } = container.dataset;
  const { map } = projectMap(container);
  const form = find(document, "#blackspot-query", HTMLFormElement);
  const box = find(form, "[name=bbox]", HTMLInputElement);
  const outlines = (JSON.parse(blackspots) as MultiPolygon[]).map((outline, index) => draw(map, outline, index + 1));

  if (box.value) map.fitBounds(boundsOf(box.value.split(",").map(Number)), { animate: false });
  else if (outlines.length > 0) zoomTo(map, outlines.flat(), 17);
  else showAllReports(map, clusters).catch(showError);
  new HeatLayer(map, heat, showError);

  each("[data-shows-blackspot]", (button) =>
    button.addEventListener("click", () => {
      zoomTo(map, outlines[Number(button.dataset.showsBlackspot) - 1] ?? [], 18);
      container.scrollIntoView({ block: "nearest", behavior: "smooth" });
    }),
  );

  const search = create("button", { type: "button", className: "map-button" }, say("Find in this view"));
  search.addEventListener("click", () => {
    box.value = visibleBox(map);
    form.requestSubmit();
  });
  L.DomEvent.disableClickPropagation(search);
  Object.assign(new L.Control({ position: "topright" }), { onAdd: () => search }).addTo(map);
}

/** Draws a blackspot's outline and rank, and returns the outline's corners. */
function draw(map: L.LeafletMap, outline: MultiPolygon, rank: number): LatLngPair[] {
  const rings = ringsOf(outline, outline.coordinates[0]?.[0]?.[0]?.[0] ?? 0);
  const corners = rings.flat(2);
  const top = corners.reduce((best, corner) => (corner[0] > best[0] ? corner : best));
  L.polygon(rings, { className: "blackspot-shape", interactive: false }).addTo(map);
  L.marker(top, {
    icon: pinIcon([], "pin numbered blackspot", String(rank)),
    title: say("Blackspot {{rank}}", { rank }),
    zIndexOffset: -100 * rank,
  })
    .on("click", () => location.replace(`#blackspot-${rank}`))
    .addTo(map);
  return corners;
}
