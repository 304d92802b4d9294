import { areaOf, type Box } from "../../map/view";
import { projectMap } from "../project-map";

/** The map beside the list of areas. Clicking one there ticks it, or opens it for someone who cannot tick. */
export function pickAreas(container: HTMLElement): void {
  const { map, areas } = projectMap(container);
  const box = container.dataset.areaPicker;
  if (box) map.fitBounds(areaOf(box.split(",").map(Number) as Box), { padding: [24, 24], maxZoom: 18, animate: false });
  if (!areas) return;
  areas.onDraw = ({ id }, shape) => {
    const row = document.getElementById(`area-${id}`);
    const tick = row?.querySelector("input");
    const mirror = (): unknown => shape.getElement()?.classList.toggle("is-target", tick?.checked ?? false);
    mirror();
    tick?.form?.addEventListener("change", mirror);
    shape.on("click", () => {
      if (!tick) return location.assign(`${location.pathname}/${id}`);
      tick.click();
      row?.scrollIntoView({ block: "nearest" });
    });
  };
}

export function tickAll(master: HTMLElement): void {
  if (!(master instanceof HTMLInputElement)) return;
  master.addEventListener("change", () => {
    for (const box of master.form?.querySelectorAll("input") ?? []) box.checked = master.checked;
  });
}
