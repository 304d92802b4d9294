import { request } from "../../shared/api";
import { find } from "../../shared/dom";
import { showError } from "../toast";

export async function fetchFragment(url: string, signal?: AbortSignal): Promise<DocumentFragment> {
  const template = document.createElement("template");
  const headers = { Accept: "application/problem+json, */*" };
  template.innerHTML = await (await request(url, { signal, headers })).text();
  return template.content;
}

export function resultsChanged(results: HTMLElement): void {
  results.dispatchEvent(new Event("results-changed"));
}

/** Makes “Show more” append the next page to the list, so that the selection is kept. */
export function extendInPlace(results: HTMLElement): void {
  results.addEventListener("click", (event) => {
    if (!(event.target instanceof HTMLAnchorElement && event.target.matches(".more"))) return;
    event.preventDefault();
    loadMore(results, event.target).catch(showError);
  });
}

async function loadMore(results: HTMLElement, link: HTMLAnchorElement): Promise<void> {
  const page = await fetchFragment(link.href);
  if (!link.isConnected) return;
  const items = page.querySelector("[data-items]");
  const firstNew = items?.querySelector("a");
  if (items) append(items, find(results, "[data-items]", HTMLElement));
  link.replaceWith(...page.querySelectorAll(".more"));
  firstNew?.focus({ preventScroll: true });
  resultsChanged(results);
}

/** Appends a page's items, merging a timeline day that spans two pages. */
function append(items: Element, list: Element): void {
  const [last, first] = [list.lastElementChild, items.firstElementChild];
  if (last && first?.hasAttribute("data-day") && first.getAttribute("data-day") === last.getAttribute("data-day")) {
    append(find(first, "[data-items]", Element), find(last, "[data-items]", Element));
    first.remove();
  }
  list.append(...items.children);
}
