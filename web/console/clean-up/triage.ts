import { find } from "../../shared/dom";
import { listenForSingleKeys } from "../single-keys";

/** Where the keyboard was before an action, so that it goes on from there on the page that follows. */
const placeSetting = "trigpoint.triage-row";

export function startTriage(form: HTMLElement): void {
  const rows = [...form.querySelectorAll<HTMLElement>(".triage-row")];
  const current = (): HTMLElement | undefined => rows.find((row) => row.contains(document.activeElement));
  const tick = (): void => current()?.querySelector("input")?.click();

  function step(by: number): void {
    const row = current();
    (row ? rows[rows.indexOf(row) + by] : rows[0])?.focus();
  }

  function act(verdict: string): void {
    const row = current();
    if (!form.querySelector(".triage-row :checked")) tick();
    if (row) sessionStorage.setItem(placeSetting, String(rows.indexOf(row)));
    form.querySelector<HTMLElement>(`[name=verdict][value=${verdict}]`)?.click();
  }

  listenForSingleKeys({
    j: () => step(1),
    k: () => step(-1),
    x: tick,
    o: () => current()?.querySelector<HTMLElement>("[data-opens]")?.click(),
    r: () => act("release"),
    c: () => act("close"),
    e: () => act("reject"),
    m: () => act("merge"),
    "#": () => act("delete"),
    u: () => {
      if (!form.querySelector(".triage-row :checked")) tick();
      find(form, "details", HTMLDetailsElement).open = true;
      find(form, "textarea", HTMLTextAreaElement).focus();
    },
  });

  const place = sessionStorage.getItem(placeSetting);
  sessionStorage.removeItem(placeSetting);
  if (place) rows[Math.min(Number(place), rows.length - 1)]?.focus();
}

/** Types the chosen template into its form's text, where it can be changed before it is posted. */
export function fillFromTemplate(menu: HTMLElement): void {
  if (!(menu instanceof HTMLSelectElement)) return;
  const text = find(menu.form ?? document, `[name=${menu.dataset.fills}]`, HTMLTextAreaElement);
  menu.addEventListener("change", () => {
    text.value = menu.selectedOptions[0]?.dataset.text ?? "";
  });
}
