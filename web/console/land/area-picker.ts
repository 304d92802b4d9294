import type { LeafletMap } from "leaflet";
import { type Corner, frame, ringsOf } from "../../map/geometry";
import { areaOf } from "../../map/view";
import { projectMap } from "../project-map";

/** The map beside the list of areas. Clicking one there ticks it, or opens it for someone who cannot tick. */
export function pickAreas(container: HTMLElement): void {
  const { map, areas } = projectMap(container);
  const box = container.dataset.areaPicker;
  if (box) map.fitBounds(areaOf(box.split(",").map(Number)), { padding: [24, 24], maxZoom: 18, animate: false });
  if (!areas) return;
  areas.onDraw = ({ id, geometry }, shape) => {
    const row = document.getElementById(`area-${id}`);
    const tick = row?.querySelector("input");
    const mirror = (): unknown => shape.getElement()?.classList.toggle("is-target", tick?.checked ?? false);
    mirror();
    tick?.form?.addEventListener("change", mirror);
    // One handler, however often the shape is drawn anew. A click on the map is not trusted here, and moves nothing.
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

/** Among parcels all over a country, the one that is ticked would be a speck, or out of view. */
function reveal(map: LeafletMap, corners: Corner[]): void {
  const [size, spots] = [map.getSize(), corners.map((corner) => map.latLngToContainerPoint(corner))];
  const isInView = spots.some(({ x, y }) => x >= 0 && y >= 0 && x <= size.x && y <= size.y);
  if (!isInView || map.getZoom() < 13) frame(map, corners, 16);
}

export function tickAll(master: HTMLElement): void {
  if (!(master instanceof HTMLInputElement)) return;
  master.addEventListener("change", () => {
    for (const box of master.form?.querySelectorAll("input") ?? []) box.checked = master.checked;
  });
}
