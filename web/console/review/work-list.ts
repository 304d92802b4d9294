import { RequestError } from "../../shared/api";
import { create, find } from "../../shared/dom";
import { say } from "../../shared/say";
import { makeZoomable } from "../zoom";

const pastTenses: Record<string, string> = {
  approve: say("Approved"),
  reject: say("Rejected"),
  reopen: say("Reopened"),
  note: say("Sent a message about"),
  internal_note: say("Saved an internal note on"),
};

const keyHints: Record<string, string> = {
  reject: say("Ctrl + Enter to reject"),
  note: say("Ctrl + Enter to send"),
  internal_note: say("Ctrl + Enter to save"),
};

/** Submits the work list's forms without a page load, so that other input and selections on the page are kept. */
export class WorkList {
  private readonly sending = new Set<HTMLFormElement>();
  /** Serialises requests, or an older response could restore a card that a newer one removed. */
  private queue = Promise.resolve();

  constructor(readonly root: HTMLElement) {
    root.addEventListener("submit", (event) => {
      const { target: form, submitter } = event;
      if (!(form instanceof HTMLFormElement && submitter instanceof HTMLButtonElement)) return;
      event.preventDefault();
      this.submit(form, submitter.value);
    });
    root.addEventListener("change", () => this.countTicks());
    find(root, "[name=tick-all]", HTMLButtonElement).addEventListener("click", () => {
      const ticks = this.cards.map(tickOf);
      const areAllTicked = ticks.every((tick) => tick.checked);
      for (const tick of ticks) tick.checked = !areAllTicked;
      this.countTicks();
    });
  }

  get cards(): HTMLElement[] {
    return cardsIn(this.root);
  }

  get ticked(): HTMLElement[] {
    return this.cards.filter((card) => tickOf(card).checked);
  }

  get bulkForm(): HTMLFormElement {
    return find(this.root, ".work-bulk form", HTMLFormElement);
  }

  focus(element: HTMLElement | undefined): void {
    element?.focus({ preventScroll: true });
    element?.scrollIntoView({ block: "start" });
  }

  /** Focuses the text box for a verdict, and makes Ctrl + Enter submit that verdict. */
  write(scope: HTMLElement | undefined, verdict: string): void {
    if (!scope) return;
    const text = boxOf(scope, verdict === "internal_note" ? "internal_note" : "text");
    text.dataset.verdict = verdict;
    if (matchMedia("(hover: hover)").matches) text.placeholder = keyHints[verdict] ?? "";
    text.focus();
  }

  private countTicks(): void {
    const count = this.ticked.length;
    this.showStatus(count > 0 ? say("{{number}} ticked", { number: count }) : "");
  }

  private showStatus(...parts: (Node | string)[]): void {
    find(this.root, ".work-dock [role=status]", HTMLElement).replaceChildren(...parts);
  }

  private submit(form: HTMLFormElement, verdict: string): void {
    if (this.sending.has(form)) return;
    this.sending.add(form);
    const own = form.closest<HTMLElement>(".work-card");
    const cards = own ? [own] : this.ticked;
    const body = new URLSearchParams({ verdict });
    for (const [name, value] of new FormData(form)) body.append(name, String(value));

    this.queue = this.queue
      .then(async () => {
        const { page, isDone } = await post(form.action, body);
        const hadFocus = [form, ...cards].some((element) => element.contains(document.activeElement));
        const place = cards[0] ? this.cards.indexOf(cards[0]) : 0;
        this.mergePage(page, cards, own === null);
        this.showStatus(...(isDone ? [`${pastTenses[verdict]} `, nameOf(cards)] : []));
        if (!isDone) this.showRefusal(own?.id, verdict);
        else if (hadFocus || document.activeElement === document.body) this.moveOn(place);
      })
      .catch((error: Error) =>
        this.showStatus(
          create("span", { className: "complaint" }, say("Not saved. {{reason}}", { reason: error.message })),
        ),
      )
      .finally(() => this.sending.delete(form));
  }

  /**
   * Merges a response into the list. Only cards that were acted on change, so the others keep the version that was
   * seen.
   */
  private mergePage(page: Document, actedOn: HTMLElement[], wasBulk: boolean): void {
    const fresh = new Map(cardsIn(page).map((card) => [card.id, card]));
    for (const card of fresh.values()) card.querySelectorAll<HTMLElement>("[data-zooms]").forEach(makeZoomable);
    for (const card of actedOn) {
      const successor = fresh.get(card.id);
      // Keep text typed on a card through a bulk action.
      if (successor && wasBulk) {
        for (const { name, value } of card.querySelectorAll("textarea")) boxOf(successor, name).value = value;
      }
      card.replaceWith(...(successor ? [successor] : []));
    }
    const shown = new Set(this.cards.map((card) => card.id));
    find(this.root, ".work-cards", HTMLElement).append(...[...fresh.values()].filter(({ id }) => !shown.has(id)));
    for (const name of ["count", "refusals", "end", ...(wasBulk ? ["bulk"] : [])]) {
      part(this.root, name).replaceWith(part(page, name));
    }
  }

  private moveOn(place: number): void {
    const { cards } = this;
    this.focus(cards[Math.min(place, cards.length - 1)] ?? part(this.root, "end"));
  }

  private showRefusal(cardID: string | undefined, verdict: string): void {
    const refusals = part(this.root, "refusals");
    const card = this.cards.find(({ id }) => id === cardID);
    if (refusals.hasChildNodes()) this.focus(refusals);
    else this.write(card ?? this.bulkForm, verdict);
  }
}

/** Posts a form. A validation error also returns the work list, with `isDone` false. */
async function post(url: string, body: URLSearchParams): Promise<{ page: Document; isDone: boolean }> {
  const response = await fetch(url, { method: "POST", body }).catch(() => {
    throw RequestError.unreachable();
  });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (page.querySelector("[data-work-list]")) return { page, isDone: response.ok };
  if (page.querySelector("[type=password]")) throw new Error(say("Sign in again in another tab, then repeat this."));
  throw new Error(page.querySelector("main > p")?.textContent ?? RequestError.unexpected(response.status).message);
}

/** Describes the cards in the status line. A single report is a link to its page, where a mistake can be undone. */
function nameOf(cards: HTMLElement[]): Node | string {
  const link = cards.length === 1 ? cards[0]?.querySelector("h2 a") : undefined;
  return link?.cloneNode(true) ?? say("{{number}} reports", { number: cards.length });
}

const cardsIn = (root: ParentNode): HTMLElement[] => [...root.querySelectorAll<HTMLElement>(".work-card")];
const part = (root: ParentNode, name: string): HTMLElement => find(root, `[data-part=${name}]`, HTMLElement);
export const tickOf = (card: HTMLElement): HTMLInputElement => find(card, ".work-tick input", HTMLInputElement);
const boxOf = (root: HTMLElement, name: string): HTMLTextAreaElement =>
  find(root, `textarea[name=${name}]`, HTMLTextAreaElement);
