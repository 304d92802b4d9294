import type { LeafletMap } from "leaflet";
import { type LatLngPair, ringsOf, zoomTo } from "../../map/geometry";
import { boundsOf } from "../../map/view";
import { projectMap } from "../project-map";

/** Sets up the map beside the list of areas. Clicking an area selects it, or opens it if the user cannot select. */
export function pickAreas(container: HTMLElement): void {
  const { map, areas } = projectMap(container);
  const box = container.dataset.areaPicker;
  if (box) map.fitBounds(boundsOf(box.split(",").map(Number)), { padding: [24, 24], maxZoom: 18, animate: false });
  if (!areas) return;
  areas.onDraw = ({ id, geometry }, shape) => {
    const row = document.getElementById(`area-${id}`);
    const tick = row?.querySelector("input");
    const mirror = (): unknown => shape.getElement()?.classList.toggle("is-target", tick?.checked ?? false);
    mirror();
    tick?.form?.addEventListener("change", mirror);
    // `onclick` keeps one handler however often the shape is redrawn. A map click is not `isTrusted`, so it does not
    // pan.
    if (tick)
      tick.onclick = ({ isTrusted }) => {
        if (isTrusted && tick.checked) reveal(map, ringsOf(geometry, map.getCenter().lng).flat(2));
      };
    shape.on("click", () => {
      if (!tick) return location.assign(`${location.pathname}/${id}`);
      tick.click();
      row?.scrollIntoView({ block: "nearest" });
    });
  };
}

/** Zooms to an area if it is out of view or too small to see. */
function reveal(map: LeafletMap, corners: LatLngPair[]): void {
  const [size, spots] = [map.getSize(), corners.map((corner) => map.latLngToContainerPoint(corner))];
  const isInView = spots.some(({ x, y }) => x >= 0 && y >= 0 && x <= size.x && y <= size.y);
  if (!isInView || map.getZoom() < 13) zoomTo(map, corners, 16);
}

export function tickAll(master: HTMLElement): void {
  if (!(master instanceof HTMLInputElement)) return;
  master.addEventListener("change", () => {
    for (const box of master.form?.querySelectorAll("input") ?? []) box.checked = master.checked;
  });
}
