import { fetchJSON, RequestError } from "../../shared/api";
import type { Annotations, Mark, PicturePoint } from "../../shared/api-types";
import { loadCore } from "../../shared/core";
import { create, find } from "../../shared/dom";
import { Canvas } from "../../shared/mark-canvas";
import { MarkList } from "../../shared/mark-list";
import { drawMark } from "../../shared/mark-shapes";
import { merged, placed, point, without } from "../../shared/marks";
import { say } from "../../shared/say";

/** Opens the annotation editor for the button's photo. */
export async function annotate(button: HTMLButtonElement): Promise<void> {
  const url = button.dataset.annotates ?? "";
  const [saved] = await Promise.all([fetchJSON<Annotations>(url), loadCore()]);
  const figure = button.closest("figure");
  if (figure && !document.querySelector("dialog[open]")) new Annotator(figure, url, saved);
}

class Annotator {
  private readonly dialog: HTMLDialogElement;
  private readonly words: HTMLInputElement;
  private readonly markList: MarkList;
  private readonly canvas: Canvas;

  constructor(
    private readonly figure: HTMLElement,
    private readonly url: string,
    private saved: Annotations,
  ) {
    const template = find(document, "#annotation-editor", HTMLTemplateElement);
    this.dialog = find(document.importNode(template.content, true), "dialog", HTMLDialogElement);
    this.words = find(this.dialog, "[name=words]", HTMLInputElement);
    const { src, alt } = find(figure, "img", HTMLImageElement);
    const stage = find(this.dialog, ".annotator-stage", HTMLElement);
    stage.tabIndex = -1;
    stage.append(create("img", { src, alt }), find(figure, ".marks", SVGSVGElement).cloneNode());

    this.markList = new MarkList(saved.marks, Number(template.dataset.maxMarks), () => this.draw());
    this.canvas = new Canvas(find(stage, ".marks", SVGSVGElement), this.markList, {
      dragged: (at, to) => {
        const kind = this.chosen("kind");
        return kind === "text" ? undefined : { kind, colour: this.chosen("colour"), at, to };
      },
      place: (at) => this.place(at),
    });
    this.listen();
    this.draw();
    document.body.append(this.dialog);
    this.dialog.showModal();
  }

  private listen(): void {
    const { dialog, markList, words } = this;
    this.button("add").onclick = () => this.place(point(0.5, 0.5));
    this.button("remove").onclick = () => markList.remove();
    this.button("undo").onclick = () => markList.undo();
    this.button("save").onclick = () =>
      this.save().catch((error: Error) => this.warn(say("Not saved. {{reason}}", { reason: error.message })));
    this.button("cancel").onclick = () => this.mayDiscard() && dialog.close();
    words.oninput = () => markList.update((mark) => ({ ...mark, text: words.value }), "words");
    dialog.addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLInputElement)) return;
      if (target.name === "colour") markList.update((mark) => ({ ...mark, colour: target.value }));
      if (target.name === "kind") markList.select(undefined);
    });
    dialog.addEventListener("keydown", (event) => {
      if (event.target === words) {
        if (event.key === "Enter" && !event.isComposing) this.canvas.focus();
      } else if (event.key === "Delete" || event.key === "Backspace") markList.remove();
      else if (event.key === "z" && (event.ctrlKey || event.metaKey)) markList.undo();
    });
    dialog.addEventListener("cancel", (event) => this.mayDiscard() || event.preventDefault());
    dialog.addEventListener("close", () => dialog.remove());
  }

  private draw(): void {
    const { selected, canUndo, isFull } = this.markList;
    this.canvas.draw();
    // Not `disabled`, which would take the focus from the button that was just pressed.
    for (const [name, isOn] of Object.entries({ add: !isFull, remove: selected !== undefined, undo: canUndo })) {
      this.button(name).setAttribute("aria-disabled", String(!isOn));
    }
    find(this.dialog, ".annotator-text", HTMLElement).hidden = selected?.text === undefined;
    if (this.words.value !== selected?.text) this.words.value = selected?.text ?? "";
    if (selected) find(this.dialog, `[name=colour][value="${selected.colour}"]`, HTMLInputElement).checked = true;
  }

  private place(at: PicturePoint): void {
    if (this.markList.isFull) {
      this.warn(say("This photo has as many marks as it can hold. Remove one first."));
      return;
    }
    this.markList.add(placed(this.chosen("kind"), this.chosen("colour"), at), "words");
    if (this.chosen("kind") === "text") this.words.focus();
    else this.canvas.focus();
  }

  private get marks(): Mark[] {
    return this.markList.marks.filter(({ text }) => text?.trim() !== "");
  }

  private mayDiscard(): boolean {
    const changes = [...without(this.marks, this.saved.marks), ...without(this.saved.marks, this.marks)];
    return changes.length === 0 || confirm(say("Discard your changes to the marks?"));
  }

  private async save(): Promise<void> {
    const body = JSON.stringify({ marks: this.marks, version: this.saved.version });
    try {
      const { marks } = await fetchJSON<Annotations>(this.url, {
        method: "PUT",
        headers: { "Content-Type": "application/json" },
        body,
      });
      const overlay = find(this.figure, ".marks", SVGSVGElement);
      overlay.replaceChildren(...marks.map((mark) => drawMark(mark, overlay)));
      find(this.figure, ".mark-tools input", HTMLInputElement).checked = true;
      this.dialog.close();
    } catch (error) {
      if (!(error instanceof RequestError && error.code === "edit_conflict")) throw error;
      const theirs = await fetchJSON<Annotations>(this.url);
      if (theirs.version === this.saved.version) throw error;
      this.markList.restart(merged(this.saved.marks, this.marks, theirs.marks));
      this.saved = theirs;
      this.warn(`${error.message} You now see their changes with yours. Save again to keep both.`);
    }
  }

  private warn(text: string): void {
    Object.assign(find(this.dialog, ".alert", HTMLElement), { hidden: false, textContent: text });
  }

  private chosen(name: string): string {
    return find(this.dialog, `[name=${name}]:checked`, HTMLInputElement).value;
  }

  private button(name: string): HTMLButtonElement {
    return find(this.dialog, `button[name=${name}]`, HTMLButtonElement);
  }
}
