import { RequestError } from "../../shared/api";
import { create, find } from "../../shared/dom";
import { say } from "../../shared/say";
import { heldLists, takeLists } from "./choice-lists";
import { morph } from "./morph";

const typingPause = 120;

/** Adjusts the values before they are posted. If it returns a file, that is the body and the values go in the URL. */
type Preparation = (values: URLSearchParams) => File | undefined;

/** A form whose `data-live` region is rendered again by the server whenever a control changes. */
export class LiveForm {
  readonly region: HTMLElement;
  private readonly errorAlert = create("p", { className: "alert", hidden: true });
  private queue: Promise<unknown> = Promise.resolve();
  private edits = 0;
  private editsDrawn = 0;
  private timer?: number;
  private pointerReleased: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly form: HTMLFormElement,
    private readonly prepare: Preparation = () => undefined,
  ) {
    this.region = find(form, "[data-live]", HTMLElement);
    this.errorAlert.setAttribute("role", "alert");
    this.region.before(this.errorAlert);
    takeLists(this.region);
    this.region.addEventListener("input", (event) => this.noteEdit(event));
    this.region.addEventListener("change", (event) => this.noteEdit(event));
    form.addEventListener("pointerdown", () => {
      this.pointerReleased = new Promise((resolve) => {
        addEventListener("click", resolve, { once: true });
        setTimeout(resolve, 400);
      });
    });
  }

  /** Whether something was edited that the server has not answered yet. */
  get hasPendingEdits(): boolean {
    return this.editsDrawn < this.edits;
  }

  /**
   * Posts the form, after any earlier post, and renders the response. On failure it shows an error and resolves to
   * false.
   */
  send(action = ""): Promise<boolean> {
    clearTimeout(this.timer);
    return this.enqueue(() => this.exchange({ action }));
  }

  /** Focuses a control or, without an id, the first invalid one. */
  focus(id?: string): void {
    const control = id ? document.getElementById(id) : this.region.querySelector("[aria-invalid]");
    const details = control?.closest("details");
    if (details && control?.localName !== "summary") details.open = true;
    const target = control?.matches("fieldset, div") ? control.querySelector("input") : control;
    if (target instanceof HTMLElement) target.focus();
  }

  private noteEdit({ type, target }: Event): void {
    const name = target instanceof Element && target.getAttribute("name");
    if (!name) return;
    this.edits += 1;
    const edit = this.edits;
    const typing = type === "input" ? name : "";
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => this.enqueue(async () => edit === this.edits && this.exchange({ typing })),
      typing ? typingPause : 0,
    );
  }

  private enqueue(work: () => Promise<boolean>): Promise<boolean> {
    const done = this.queue.then(work);
    this.queue = done;
    return done;
  }

  private async exchange(extras: { action?: string; typing?: string }): Promise<boolean> {
    const { edits } = this;
    try {
      const wanted = await this.fetchRegion(extras);
      // An error that appears between press and release would move the button from under the pointer.
      await this.pointerReleased;
      const isStale = edits !== this.edits;
      if (!isStale || extras.action) this.draw(wanted, isStale);
      this.editsDrawn = edits;
      this.errorAlert.hidden = true;
      return true;
    } catch (error) {
      this.errorAlert.textContent = say("{{reason}} What you entered is still here.", {
        reason: error instanceof Error ? error.message : String(error),
      });
      this.errorAlert.hidden = false;
      if (extras.action) this.errorAlert.scrollIntoView({ block: "nearest" });
      return false;
    }
  }

  private async fetchRegion(extras: Record<string, string>): Promise<HTMLElement> {
    const values = new URLSearchParams({ ...extras, held_lists: heldLists() });
    for (const [name, value] of new FormData(this.form)) values.set(name, String(value));
    const file = this.prepare(values);
    const url = `${this.region.dataset.live}${file ? `?${values}` : ""}`;
    const response = await fetch(url, { method: "POST", body: file ?? values }).catch(() => {
      throw RequestError.unreachable();
    });
    if (response.redirected) throw new Error(say("You are signed out. Sign in again in another tab, then go on here."));

    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const wanted = page.getElementById(this.region.id);
    if (wanted) return wanted;
    const refusal = page.querySelector("main p")?.textContent;
    throw refusal ? new Error(refusal) : RequestError.unexpected(response.status);
  }

  private draw(wanted: HTMLElement, isStale: boolean): void {
    const focused = document.activeElement;
    takeLists(wanted);
    morph(this.region, wanted, isStale);
    // An element loses the focus when it is moved or replaced.
    if (focused instanceof HTMLElement && document.activeElement !== focused)
      (focused.isConnected ? focused : document.getElementById(focused.id))?.focus();
  }
}
