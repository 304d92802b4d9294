import type { Region } from "./api-types";
import { create } from "./dom";

interface Options {
  /** What the regions are for. A crop is a single region, which a new drag replaces. */
  kind: "blackout" | "crop";
  label: string;
  onChange?(regions: Region[]): void;
}

const minSize = 0.02;
const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);
const arrows: Record<string, [number, number]> = {
  ArrowLeft: [-0.01, 0],
  ArrowRight: [0.01, 0],
  ArrowUp: [0, -0.01],
  ArrowDown: [0, 0.01],
};

const moved = (from: Region, dx: number, dy: number): Region => ({
  ...from,
  x: clamp(from.x + dx, 0, 1 - from.width),
  y: clamp(from.y + dy, 0, 1 - from.height),
});

const sized = (from: Region, dx: number, dy: number): Region => ({
  ...from,
  width: clamp(from.width + dx, minSize, 1 - from.x),
  height: clamp(from.height + dy, minSize, 1 - from.y),
});

/** Edits rectangles over the picture that fills `stage`, by pointer or by keyboard. */
export class RegionEditor {
  private readonly boxes = new Map<HTMLElement, Region>();
  private chosen?: HTMLElement;
  private readonly layer = create("div", { className: "region-layer" });

  constructor(
    stage: HTMLElement,
    regions: Region[],
    private readonly options: Options,
  ) {
    stage.append(this.layer);
    for (const region of regions) this.show(region);
    this.layer.addEventListener("pointerdown", (event) => this.drag(event));
  }

  get regions(): Region[] {
    return [...this.boxes.values()];
  }

  add(): void {
    const side = this.options.kind === "crop" ? 0.8 : 0.2;
    this.show({ x: (1 - side) / 2, y: (1 - side) / 2, width: side, height: side }).focus();
    this.options.onChange?.(this.regions);
  }

  /** Removes a region, by default the one that was last touched. */
  remove(box = this.chosen ?? [...this.boxes.keys()].pop()): void {
    if (box) this.boxes.delete(box);
    box?.remove();
    this.chosen = undefined;
    this.options.onChange?.(this.regions);
  }

  close(): void {
    this.layer.remove();
  }

  private show(region: Region): HTMLElement {
    if (this.options.kind === "crop") {
      this.layer.replaceChildren();
      this.boxes.clear();
    }
    const box = create("button", { type: "button", className: `region ${this.options.kind}` }, create("span"));
    box.setAttribute("aria-label", this.options.label);
    box.addEventListener("focus", () => {
      this.chosen = box;
    });
    box.addEventListener("keydown", (event) => {
      const [step, from] = [arrows[event.key], this.boxes.get(box)];
      if (event.key === "Delete" || event.key === "Backspace") this.remove(box);
      if (!step || !from) return;
      event.preventDefault();
      this.place(box, (event.shiftKey ? sized : moved)(from, ...step));
      this.options.onChange?.(this.regions);
    });
    this.layer.append(box);
    this.place(box, region);
    return box;
  }

  private place(box: HTMLElement, region: Region): void {
    this.boxes.set(box, region);
    const [left, top, width, height] = [region.x, region.y, region.width, region.height].map(
      (part) => `${part * 100}%`,
    );
    Object.assign(box.style, { left, top, width, height });
  }

  private drag(down: PointerEvent): void {
    const frame = this.layer.getBoundingClientRect();
    const spot = ({ clientX, clientY }: PointerEvent): [number, number] => [
      clamp((clientX - frame.left) / frame.width, 0, 1),
      clamp((clientY - frame.top) / frame.height, 0, 1),
    ];
    const [x, y] = spot(down);
    let box = (down.target as Element).closest<HTMLElement>(".region");
    const from = box && this.boxes.get(box);
    const change = down.target === box ? moved : sized;
    this.chosen = box ?? this.chosen;

    this.layer.setPointerCapture(down.pointerId);
    this.layer.onpointermove = (event) => {
      const [toX, toY] = spot(event);
      if (box && from) return this.place(box, change(from, toX - x, toY - y));
      const drawn = { x: Math.min(x, toX), y: Math.min(y, toY), width: Math.abs(toX - x), height: Math.abs(toY - y) };
      if (Math.min(drawn.width, drawn.height) < minSize) return;
      box ??= this.show(drawn);
      this.place(box, drawn);
    };
    this.layer.onlostpointercapture = () => {
      this.layer.onpointermove = null;
      box?.focus();
      this.options.onChange?.(this.regions);
    };
  }
}
