import { find } from "../../shared/dom";
import { say } from "../../shared/say";

/** The action bar for the selected reports. Reports that leave the list are deselected. */
export class TickBar {
  private readonly results = find(document, "[data-results]", HTMLElement);
  private ticked = new Set<string>();
  /** Where a shift-click's range starts. */
  private anchor?: HTMLInputElement;

  constructor(private readonly bar: HTMLElement) {
    this.results.addEventListener("click", ({ target, shiftKey }) => {
      if (target instanceof HTMLInputElement && target.matches("[data-report-tick]")) this.tick(target, shiftKey);
    });
    this.results.addEventListener("results-changed", () => this.set((box) => this.ticked.has(box.value)));
    for (const button of bar.querySelectorAll<HTMLElement>("[data-ticks]")) {
      button.addEventListener("click", () => {
        this.set(() => button.dataset.ticks === "all");
        if (bar.hidden) this.anchor?.focus({ preventScroll: true });
      });
    }
    // The browser restores the checkboxes when the user navigates back.
    addEventListener("pageshow", () => setTimeout(() => this.update()));
  }

  private get boxes(): HTMLInputElement[] {
    return [...this.results.querySelectorAll<HTMLInputElement>("[data-report-tick]")];
  }

  private tick(box: HTMLInputElement, isRange: boolean): void {
    const { boxes } = this;
    if (isRange && this.anchor?.isConnected) {
      const ends = [boxes.indexOf(this.anchor), boxes.indexOf(box)];
      for (const other of boxes.slice(Math.min(...ends), Math.max(...ends) + 1)) other.checked = box.checked;
    }
    this.anchor = box;
    this.update();
  }

  private set(isTicked: (box: HTMLInputElement) => boolean): void {
    for (const box of this.boxes) box.checked = isTicked(box);
    this.update();
  }

  private update(): void {
    const ids = this.boxes.filter((box) => box.checked).map((box) => box.value);
    const limit = Number(this.bar.dataset.tickBar);
    this.ticked = new Set(ids);
    this.bar.hidden = ids.length === 0;
    find(this.bar, "[role=status]", HTMLElement).textContent =
      ids.length > limit
        ? say("{{number}} ticked: at most {{limit}} at once", { number: ids.length, limit })
        : say("{{number}} ticked", { number: ids.length });

    for (const link of this.bar.querySelectorAll("a")) {
      const { needs, returns } = link.dataset;
      const query = new URLSearchParams(returns ? location.search : link.search);
      if (returns) query.set("view", returns);
      query.set("reports", ids.join(","));
      link.search = query.toString().replaceAll("%2C", ",");
      link.hidden = ids.length > limit || (needs === "2" ? ids.length !== 2 : needs === "2+" && ids.length < 2);
    }
  }
}
