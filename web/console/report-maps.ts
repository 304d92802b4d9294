import * as L from "leaflet";
import { pinIcon } from "../map/base-map";
import { showAllReports } from "../map/clusters";
import { find } from "../shared/dom";
import { projectMap } from "./project-map";
import { showError } from "./toast";

const numbers = (list = ""): number[] => list.split(",").filter(Boolean).map(Number);

/** Shows a report's position, with a cone for each direction in which the camera pointed. */
export function showPlace(container: HTMLElement): void {
  const [latitude = 0, longitude = 0] = numbers(container.dataset.place);
  const map = projectMap(container, { scrollWheelZoom: false }).map.setView([latitude, longitude], 13, {
    animate: false,
  });
  const icon = pinIcon(numbers(container.dataset.headings));
  L.marker([latitude, longitude], { icon, interactive: false, keyboard: false }).addTo(map);
}

/** Sets up a draggable pin that stays in sync with its form's latitude and longitude. */
export function editPin(container: HTMLElement): void {
  const latitude = find(document, "[name=latitude]", HTMLInputElement);
  const longitude = find(document, "[name=longitude]", HTMLInputElement);
  const { map } = projectMap(container);
  const pin = L.marker([0, 0], { icon: pinIcon(), draggable: true, keyboard: false });

  const drop = (position: L.LatLng): void => {
    pin.setLatLng(position).addTo(map);
    latitude.value = position.lat.toFixed(6);
    longitude.value = position.wrap().lng.toFixed(6);
  };
  const followInputs = (): boolean => {
    const position: L.Position = [Number.parseFloat(latitude.value), Number.parseFloat(longitude.value)];
    if (!position.every(Number.isFinite)) return false;
    pin.setLatLng(position).addTo(map);
    map.setView(position, Math.max(map.getZoom(), 14), { animate: false });
    return true;
  };

  map.on("click", (event) => drop(event.latlng));
  container.addEventListener(
    "keydown",
    ({ key, target }) => key === "Enter" && target === container && drop(map.getCenter()),
  );
  pin.on("dragend", () => drop(pin.getLatLng()));
  for (const input of [latitude, longitude]) input.addEventListener("change", followInputs);
  // A photo with no position was most likely taken near the project's others.
  if (!followInputs()) showAllReports(map, container.dataset.clusters ?? "").catch(showError);
}
