import type { Mark, PicturePoint } from "./api-types";
import type { MarkList } from "./mark-list";
import { drawMark } from "./mark-shapes";
import { moved, point, stretched } from "./marks";

const arrowSteps: Record<string, [number, number]> = {
  ArrowLeft: [-0.01, 0],
  ArrowRight: [0.01, 0],
  ArrowUp: [0, -0.01],
  ArrowDown: [0, 0.01],
};
/** The distance in screen pixels at which a tap becomes a drag. */
const dragThreshold = 6;

interface Tools {
  /** The mark that a drag makes, if the chosen shape is made by dragging. */
  dragged(at: PicturePoint, to: PicturePoint): Mark | undefined;
  place(at: PicturePoint): void;
}

/** Draws the marks in an SVG overlay, and edits them by mouse, touch or keyboard. */
export class Canvas {
  private isDrawing = false;

  constructor(
    private readonly overlay: SVGSVGElement,
    private readonly markList: MarkList,
    private readonly tools: Tools,
  ) {
    overlay.addEventListener("pointerdown", (event) => event.isPrimary && event.button === 0 && this.follow(event));
    // In Chromium, a focus listener makes an SVG element a tab stop, so the listener is on the parent.
    overlay.parentElement?.addEventListener("focusin", ({ target }) => {
      if (!this.isDrawing) markList.select(this.indexOf(target));
    });
    overlay.addEventListener("keydown", (event) => {
      const step = arrowSteps[event.key];
      if (!step) return;
      event.preventDefault();
      markList.update((mark) => (event.shiftKey ? stretched : moved)(mark, ...step), "keys");
    });
  }

  draw(): void {
    const hadFocus = this.overlay.contains(document.activeElement);
    this.isDrawing = true;
    // Reuse the groups, so that the focus is not lost.
    while (this.overlay.children.length > this.markList.marks.length) this.overlay.lastChild?.remove();
    this.markList.marks.forEach((mark, index) => {
      const drawn = drawMark(mark, this.overlay);
      const reach = drawn.querySelector(".edge")?.cloneNode();
      if (reach instanceof SVGElement) drawn.appendChild(reach).setAttribute("class", "reach");
      const group = this.overlay.children[index] ?? this.overlay.appendChild(drawn);
      if (group !== drawn) {
        for (const { name, value } of drawn.attributes) group.setAttribute(name, value);
        group.replaceChildren(...drawn.children);
      }
      group.setAttribute("tabindex", "0");
      group.setAttribute("role", "button");
      group.setAttribute("aria-pressed", String(index === this.markList.selection));
    });
    if (hadFocus) this.focus();
    this.isDrawing = false;
  }

  focus(): void {
    const selected = this.overlay.children[this.markList.selection ?? -1];
    (selected instanceof SVGElement ? selected : this.overlay.parentElement)?.focus({ preventScroll: true });
  }

  private indexOf(target: EventTarget | null): number | undefined {
    const index = [...this.overlay.children].findIndex((group) => target instanceof Node && group.contains(target));
    return index < 0 ? undefined : index;
  }

  private pointOf({ clientX, clientY }: PointerEvent): PicturePoint {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.overlay.getScreenCTM()?.inverse());
    const { width, height } = this.overlay.viewBox.baseVal;
    return point(x / width, y / height);
  }

  /** Handles a pointer press. A drag moves or draws a mark, and a tap on empty space deselects or places one. */
  private follow(down: PointerEvent): void {
    const { overlay, markList } = this;
    const [start, hadSelection] = [this.pointOf(down), markList.selected !== undefined];
    down.preventDefault();
    overlay.setPointerCapture(down.pointerId);
    markList.select(this.indexOf(down.target));
    this.focus();
    const held = markList.selected;
    let isDrag = false;

    overlay.onpointermove = (move) => {
      isDrag ||= Math.hypot(move.clientX - down.clientX, move.clientY - down.clientY) > dragThreshold;
      if (!isDrag || move.pointerId !== down.pointerId) return;
      const end = this.pointOf(move);
      const mark = held ? moved(held, end.x - start.x, end.y - start.y) : this.tools.dragged(start, end);
      if (mark && markList.selected) markList.update(() => mark, down);
      else if (mark) markList.add(mark, down);
    };
    overlay.onpointerup = overlay.onpointercancel = ({ type }) => {
      overlay.onpointermove = overlay.onpointerup = overlay.onpointercancel = null;
      if (markList.selected) this.focus();
      else if (type === "pointerup" && (isDrag || !hadSelection)) this.tools.place(start);
    };
  }
}
