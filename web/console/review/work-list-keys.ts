import { listenForSingleKeys } from "../single-keys";
import { tickOf, type WorkList } from "./work-list";

export function listenForKeys(list: WorkList): void {
  const current = (): HTMLElement | undefined => list.cards.find((card) => card.contains(document.activeElement));
  const subject = (): HTMLElement | undefined => (list.ticked.length > 0 ? list.bulkForm : current());

  function step(by: number): void {
    const [cards, card] = [list.cards, current()];
    const firstInView = (): HTMLElement | undefined => cards.find((each) => each.getBoundingClientRect().bottom > 0);
    list.focus(card ? cards[cards.indexOf(card) + by] : firstInView());
  }

  listenForSingleKeys({
    j: () => step(1),
    k: () => step(-1),
    x: () => {
      const card = current();
      if (card) tickOf(card).click();
    },
    a: () => press(subject(), "approve"),
    r: () => list.write(subject(), "reject"),
    n: () => list.write(subject(), "internal_note"),
    m: () => list.write(subject(), "note"),
    d: () => current()?.querySelector<HTMLElement>("[data-annotates]")?.click(),
  });

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.isComposing || document.querySelector("dialog[open]") || !(target instanceof HTMLTextAreaElement)) return;
    if (key === "Escape") list.focus(current() ?? list.ticked[0]);
    const sends = key === "Enter" && (event.ctrlKey || event.metaKey) && !event.repeat;
    if (sends) press(target.form, target.dataset.verdict ?? (target.name === "text" ? "note" : "internal_note"));
  });
}

function press(scope: HTMLElement | null | undefined, verdict: string): void {
  scope?.querySelector<HTMLElement>(`[name=verdict][value=${verdict}]`)?.click();
}
