import * as L from "leaflet";
import { pinIcon } from "../map/base-map";
import { showAllReports } from "../map/clusters";
import { each, find } from "../shared/dom";
import { say } from "../shared/say";
import { projectMap } from "./project-map";
import { showError } from "./toast";

const numbers = (list = ""): number[] => list.split(",").filter(Boolean).map(Number);

/** Shows a report's position, with a cone for each direction in which the camera pointed. */
export function showPlace(container: HTMLElement): void {
  const [latitude = 0, longitude = 0] = numbers(container.dataset.place);
  const map = projectMap(container, { scrollWheelZoom: false }).map.setView(
    [latitude, longitude],
    Number(container.dataset.zoom ?? 13),
    {
      animate: false,
    },
  );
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
  const followInputs = (zoom = 14): boolean => {
    const position: L.Position = [Number.parseFloat(latitude.value), Number.parseFloat(longitude.value)];
    if (!position.every(Number.isFinite)) return false;
    pin.setLatLng(position).addTo(map);
    map.setView(position, Math.max(map.getZoom(), zoom), { animate: false });
    return true;
  };

  map.on("click", (event) => drop(event.latlng));
  container.addEventListener(
    "keydown",
    ({ key, target }) => key === "Enter" && target === container && drop(map.getCenter()),
  );
  pin.on("dragend", () => drop(pin.getLatLng()));
  for (const input of [latitude, longitude]) input.addEventListener("change", () => followInputs());

  const goTo = (north: string, east: string): void => {
    [latitude.value, longitude.value] = [north, east];
    followInputs(17);
    container.scrollIntoView({ block: "nearest" });
  };
  // A street can be long, so what a search has found only moves the pin, which can then be put on the spot.
  each("[data-spot]", (link) =>
    link.addEventListener("click", (event) => {
      event.preventDefault();
      const [north = "", east = ""] = link.dataset.spot?.split(",") ?? [];
      goTo(north, east);
    }),
  );
  each("[data-locates]", (button) =>
    button.addEventListener("click", () =>
      navigator.geolocation.getCurrentPosition(
        ({ coords }) => goTo(coords.latitude.toFixed(6), coords.longitude.toFixed(6)),
        () => showError(new Error(say("Your location is not available. Tap the map instead."))),
        { enableHighAccuracy: true, timeout: 15_000 },
      ),
    ),
  );
  // A photo with no position was most likely taken near the project's others.
  if (!followInputs())
    showAllReports(map, container.dataset.clusters ?? "", undefined, () => !latitude.value).catch(showError);
}
