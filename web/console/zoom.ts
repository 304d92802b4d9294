import * as L from "leaflet";
import { create, find } from "../shared/dom";
import { say } from "../shared/say";

/** Opens the link's photo over the page. Leaflet gives it the gestures and keys of a map. */
export function makeZoomable(link: HTMLElement): void {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const image = find(link, "img", HTMLImageElement);
    const stage = create("div", { className: "zoom-stage" });
    const close = create("button", { className: "button", onclick: () => dialog.close() }, say("Close"));
    const dialog: HTMLDialogElement = create("dialog", { className: "zoom" }, stage, close);
    dialog.setAttribute("aria-label", image.alt);
    document.body.append(dialog);
    dialog.showModal();

    const area: L.Area = [
      [0, 0],
      [Number(image.getAttribute("height")), Number(image.getAttribute("width"))],
    ];
    const options = { crs: L.CRS.Simple, minZoom: -10, maxZoom: 3, zoomSnap: 0, attributionControl: false };
    const view = L.map(stage, { ...options, maxBounds: area }).fitBounds(area, { animate: false });
    view.setMinZoom(view.getZoom());
    L.imageOverlay(image.src, area, { alt: image.alt }).addTo(view);
    showMarks(link, view, area, dialog);

    let original = link.dataset.zooms;
    view.on("zoomend", () => {
      if (original) L.imageOverlay(original, area, { alt: "" }).addTo(view);
      original = undefined;
    });
    stage.focus();
    // Leaflet stops Escape from reaching the dialog.
    stage.addEventListener("keydown", (key) => key.key === "Escape" && dialog.close());
    // On a phone, people leave a full-screen view by going back.
    history.pushState("zoomed", "");
    addEventListener("popstate", () => dialog.close(), { once: true });
    dialog.addEventListener("close", () => {
      dialog.remove();
      if (history.state === "zoomed") history.back();
    });
  });
}

/** Copies the photo's marks onto the zoomed view, with a copy of the page's switch for them. */
function showMarks(link: HTMLElement, view: L.LeafletMap, area: L.Area, dialog: HTMLElement): void {
  const marks = link.querySelector(".marks:not(:empty)")?.cloneNode(true);
  const toggle = link.parentElement?.querySelector(".mark-tools .check")?.cloneNode(true);
  if (!(marks instanceof SVGElement && toggle)) return;
  view.createPane("marks").style.zIndex = "450";
  L.svgOverlay(marks, area, { pane: "marks" }).addTo(view);
  dialog.append(toggle);
}
