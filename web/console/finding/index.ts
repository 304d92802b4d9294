import { latestOnly } from "../../shared/api";
import { each, find } from "../../shared/dom";
import { showError } from "../toast";
import { extendInPlace, fetchFragment } from "./results";
import { TickBar } from "./tick-bar";

export function startFinding(): void {
  each("[data-results]", extendInPlace);
  each("[data-tick-bar]", (bar) => new TickBar(bar));
  each("[data-suggestions]", suggest);
  each("[data-comparison]", compare);
}

function suggest(input: HTMLElement): void {
  if (!(input instanceof HTMLInputElement)) return;
  const load = latestOnly(async (signal) => {
    const url = `${input.dataset.suggestions}&${new URLSearchParams({ q: input.value })}`;
    input.list?.replaceChildren(await fetchFragment(url, signal));
  }, showError);
  let timer: number | undefined;
  input.addEventListener("focus", load);
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(load, 150);
  });
}

function compare(comparison: HTMLElement): void {
  const slider = find(comparison, "input", HTMLInputElement);
  const draw = (): void => comparison.style.setProperty("--split", `${slider.value}%`);
  slider.addEventListener("input", draw);
  addEventListener("pageshow", draw);
}
