import { find } from "../../shared/dom";
import { tickOf, type WorkList } from "./work-list";

/**
 * The storage key that turns off single-key shortcuts, which speech input and screen readers can trigger by accident.
 */
const keysOffSetting = "trigpoint.single-keys-off";

export function listenForKeys(list: WorkList): void {
  const help = find(document, "#work-keys", HTMLDialogElement);
  const enabled = find(help, "input", HTMLInputElement);
  enabled.checked = localStorage.getItem(keysOffSetting) !== "true";
  enabled.addEventListener("change", () => localStorage.setItem(keysOffSetting, String(!enabled.checked)));
  find(list.root, "[name=keys]", HTMLButtonElement).addEventListener("click", () => help.showModal());

  const current = (): HTMLElement | undefined => list.cards.find((card) => card.contains(document.activeElement));
  const subject = (): HTMLElement | undefined => (list.ticked.length > 0 ? list.bulkForm : current());

  function step(by: number): void {
    const [cards, card] = [list.cards, current()];
    const firstInView = (): HTMLElement | undefined => cards.find((each) => each.getBoundingClientRect().bottom > 0);
    list.focus(card ? cards[cards.indexOf(card) + by] : firstInView());
  }

  const commands: Record<string, (card: HTMLElement | undefined) => void> = {
    j: () => step(1),
    k: () => step(-1),
    x: (card) => card && tickOf(card).click(),
    a: () => press(subject(), "approve"),
    r: () => list.write(subject(), "reject"),
    n: () => list.write(subject(), "internal_note"),
    m: () => list.write(subject(), "note"),
    d: (card) => card?.querySelector<HTMLElement>("[data-annotates]")?.click(),
    "?": () => help.showModal(),
  };

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.isComposing || document.querySelector("dialog[open]")) return;
    if (target instanceof HTMLTextAreaElement) {
      if (key === "Escape") list.focus(current() ?? list.ticked[0]);
      const sends = key === "Enter" && (event.ctrlKey || event.metaKey) && !event.repeat;
      if (sends) press(target.form, target.dataset.verdict ?? (target.name === "text" ? "note" : "internal_note"));
      return;
    }
    const command = commands[key];
    if (!command || !enabled.checked || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // A key that is held down may scroll through the list, but must not approve it.
    if (!event.repeat || key === "j" || key === "k") command(current());
  });
}

function press(scope: HTMLElement | null | undefined, verdict: string): void {
  scope?.querySelector<HTMLElement>(`[name=verdict][value=${verdict}]`)?.click();
}
