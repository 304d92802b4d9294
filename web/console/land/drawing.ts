import * as L from "leaflet";
import { pinIcon } from "../../map/base-map";
import { showAllReports } from "../../map/clusters";
import { type LatLngPair, zoomTo } from "../../map/geometry";
import { wrapLongitude } from "../../map/view";
import { find } from "../../shared/dom";
import { projectMap } from "../project-map";
import { showError } from "../toast";

/** Sets up a map for drawing an area. It stays in sync with a text box that lists the corners, one on each line. */
export function drawArea(container: HTMLElement): void {
  const box = find(document, `#${container.dataset.draws}`, HTMLTextAreaElement);
  const { map } = projectMap(container);
  const outline = L.polygon([], { className: "area-shape is-target", interactive: false }).addTo(map);
  let handles: L.Marker[] = [];

  const lines = (): string[] => box.value.split("\n").filter((line) => line.trim());
  const lineOf = (place: L.LatLng): string => `${place.lat.toFixed(7)}, ${place.wrap().lng.toFixed(7)}`;
  const write = (changed: string[]): void => {
    box.value = changed.join("\n");
    redraw();
  };
  const redraw = (): LatLngPair[] => {
    for (const handle of handles) handle.remove();
    const corners: LatLngPair[] = [];
    handles = lines().flatMap((line, index) => {
      const [latitude = Number.NaN, longitude = Number.NaN] = line
        .trim()
        .split(/[,;\s]+/)
        .map(Number);
      if (!(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 360)) return [];
      const corner: LatLngPair = [latitude, wrapLongitude(longitude, corners[0]?.[1] ?? map.getCenter().lng)];
      corners.push(corner);
      const handle = L.marker(corner, { icon: pinIcon(), draggable: true, keyboard: false }).addTo(map);
      return handle.on("dragend", () =>
        write(lines().map((old, at) => (at === index ? lineOf(handle.getLatLng()) : old))),
      );
    });
    outline.setLatLngs(corners);
    return corners;
  };

  map.on("click", ({ latlng }) => write([...lines(), lineOf(latlng)]));
  container.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target === container) write([...lines(), lineOf(map.getCenter())]);
  });
  find(document, "[data-undoes]", HTMLElement).addEventListener("click", () => write(lines().slice(0, -1)));
  box.addEventListener("change", () => zoomTo(map, redraw()));
  // On a job's form, the map opens where the job's pin is.
  container.closest("details")?.addEventListener("toggle", () => {
    const [latitude = Number.NaN, longitude = Number.NaN] = ["latitude", "longitude"].map((name) =>
      Number.parseFloat(find(document, `[name=${name}]`, HTMLInputElement).value),
    );
    map.invalidateSize();
    if (lines().length > 0) zoomTo(map, redraw());
    else if (Number.isFinite(latitude + longitude)) map.setView([latitude, longitude], 17, { animate: false });
  });
  const corners = redraw();
  if (corners.length > 0) zoomTo(map, corners);
  else showAllReports(map, container.dataset.clusters ?? "").catch(showError);
}
