// Draws marks in the editor and in the field app, just as the server's `Overlay` draws them in its pages.
import type { Mark, Point } from "./marks";

export function drawMark(mark: Mark, overlay: SVGSVGElement): SVGElement {
  const { width, height } = overlay.viewBox.baseVal;
  const spot = ({ x, y }: Point): Point => ({ x: Math.round(x * width), y: Math.round(y * height) });
  const name = `${mark.colour} ${mark.kind}${mark.text ? `: ${mark.text}` : ""}`;
  const group = element("g", { "data-colour": mark.colour, role: "img", "aria-label": name });
  if (mark.to) {
    const d = (mark.kind === "arrow" ? arrow : box)(spot(mark.at), spot(mark.to));
    group.append(element("path", { class: "edge", d }), element("path", { d }));
  } else {
    group.append(label(mark.text || "…", spot(mark.at), width, height));
  }
  return group;
}

function arrow(tail: Point, tip: Point): string {
  const back = Math.atan2(tail.y - tip.y, tail.x - tip.x);
  const barb = (angle: number): string =>
    `${tip.x + Math.round(36 * Math.cos(angle))} ${tip.y + Math.round(36 * Math.sin(angle))}`;
  return `M${tail.x} ${tail.y}L${tip.x} ${tip.y}M${barb(back - 0.5)}L${tip.x} ${tip.y}L${barb(back + 0.5)}`;
}

function box(corner: Point, opposite: Point): string {
  return `M${corner.x} ${corner.y}H${opposite.x}V${opposite.y}H${corner.x}Z`;
}

function label(words: string, { x, y }: Point, width: number, height: number): SVGElement {
  const size = Math.min(Math.max(Math.floor((Math.max(x, width - x) * 10) / ([...words].length * 6)), 12), 40);
  const text = element("text", {
    x,
    y: Math.max(Math.min(y, height - Math.floor(size / 2)), size),
    "font-size": size,
    "text-anchor": x * 2 > width ? "end" : "start",
  });
  text.textContent = words;
  return text;
}

function element(name: string, attributes: Record<string, string | number>): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  return made;
}
