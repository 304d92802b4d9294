// Draws marks as SVG, for the editor and the field app. Core computes the geometry, and must be loaded first.

import type { Mark } from "./api-types";
import { core, results } from "./core";

export function viewBoxOf({ naturalWidth, naturalHeight }: HTMLImageElement): string {
  core.mark_sheet(naturalWidth, naturalHeight);
  return `0 0 ${results().join(" ")}`;
}

export function drawMark({ kind, colour, at, to, text }: Mark, overlay: SVGSVGElement): SVGElement {
  const { width, height } = overlay.viewBox.baseVal;
  core.mark_sheet(width, height);
  const name = `${colour} ${kind}${text ? `: ${text}` : ""}`;
  const group = element("g", { "data-colour": colour, role: "img", "aria-label": name });
  if (to) {
    core.mark_line(Number(kind === "arrow"), at.x, at.y, to.x, to.y);
    const d = `M${results().join(" ")}`;
    group.append(element("path", { class: "edge", d }), element("path", { d }));
  } else {
    const words = text || "…";
    core.mark_label([...words].length, at.x, at.y);
    const [x = 0, y = 0, size = 0, ends] = results();
    group
      .appendChild(element("text", { x, y, "font-size": size, "text-anchor": ends ? "end" : "start" }))
      .append(words);
  }
  return group;
}

function element(name: string, attributes: Record<string, string | number>): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  return made;
}
