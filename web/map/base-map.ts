import * as L from "leaflet";
import { create } from "../shared/dom";
import { say } from "../shared/say";
import { Backdrop } from "./backdrop";

const maxZoom = 21;

const pageWords = {
  imagery: say("Satellite"),
  zoomIn: say("Zoom in"),
  zoomOut: say("Zoom out"),
  townCredit: say("Towns: GeoNames"),
  streetCredit: "© OpenStreetMap contributors",
  /** The letters of the four compass points, clockwise from north. */
  compassLetters: ["N", "E", "S", "W"],
};
export type MapWords = typeof pageWords;

/** Creates a map with the server's tiles, over a backdrop that shows wherever they cannot be loaded. */
export function createMap(
  container: HTMLElement,
  { words = pageWords, ...options }: { scrollWheelZoom?: boolean; words?: MapWords } = {},
): L.LeafletMap {
  const map = L.map(container, { minZoom: 0, maxZoom, zoomSnap: 0.25, ...options }).setView([25, 10], 1);
  labelZoomButtons(container, words);
  // Leaflet ends a resize or a zoom some 250 ms later, even on a map that has been removed meanwhile.
  map.on("unload", () => Object.assign(map.off("movestart zoomstart moveend zoomend"), { _animatingZoom: false }));
  L.control.scale({ imperial: false }).addTo(map);
  map.attributionControl.setPrefix(false);
  map.attributionControl.addAttribution(credit(words.townCredit, "https://www.geonames.org/"));

  const backdrop = new Backdrop(map, words.compassLetters);
  const { tiles, tileZooms, tileCredit, imagery, imageryCredit } = document.body.dataset;
  const osm = credit(words.streetCredit, "https://www.openstreetmap.org/copyright");
  const streets = tiles
    ? baseLayer(map, backdrop, tiles, tileCredit === undefined ? osm : credit(tileCredit), tileZooms)
    : undefined;
  streets?.(true);
  if (imagery)
    addImageryToggle(map, baseLayer(map, backdrop, imagery, credit(imageryCredit ?? "")), streets, words.imagery);
  return map;
}

function labelZoomButtons(container: HTMLElement, { zoomIn, zoomOut }: MapWords): void {
  for (const [direction, label] of Object.entries({ in: zoomIn, out: zoomOut })) {
    const button = container.querySelector(`.leaflet-control-zoom-${direction}`);
    for (const attribute of ["title", "aria-label"]) button?.setAttribute(attribute, label);
  }
}

type Switch = (isOn: boolean) => void;

function baseLayer(map: L.LeafletMap, backdrop: Backdrop, url: string, attribution: string, zooms = "0,19"): Switch {
  const [minZoom = 0, maxNativeZoom = 19] = zooms.split(",").map(Number);
  map.on("zoomend", () => map.getZoom() < minZoom && backdrop.setNeeded(true));
  const layer = L.tileLayer(url, { minZoom, maxZoom, maxNativeZoom })
    .on("tileload", () => backdrop.setNeeded(false))
    .on("tileerror", () => backdrop.setNeeded(true));
  return (isOn) => {
    if (isOn) layer.addTo(map);
    else layer.remove();
    map.attributionControl[isOn ? "addAttribution" : "removeAttribution"](attribution);
  };
}

/** Adds the satellite button. Its state is shared by every map in this browser. */
function addImageryToggle(map: L.LeafletMap, imagery: Switch, streets: Switch | undefined, label: string): void {
  const button = create("button", { type: "button", className: "map-button" }, label);
  const show = (isOn: boolean): void => {
    streets?.(!isOn);
    imagery(isOn);
    button.setAttribute("aria-pressed", String(isOn));
    map.getContainer().classList.toggle("shows-imagery", isOn);
    localStorage.setItem("shows-imagery", String(isOn));
  };
  if (localStorage.getItem("shows-imagery") === "true") show(true);
  else button.setAttribute("aria-pressed", "false");
  button.addEventListener("click", () => show(button.getAttribute("aria-pressed") !== "true"));
  L.DomEvent.disableClickPropagation(button);
  Object.assign(new L.Control({ position: "topright" }), { onAdd: () => button }).addTo(map);
}

/** Builds an attribution as escaped HTML, which is what Leaflet takes. */
function credit(text: string, href?: string): string {
  return (href ? create("a", { href }, text) : create("span", {}, text)).outerHTML;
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
