import { find } from "../../shared/dom";
import { KeywordDialog } from "./keyword-dialog";
import { LiveForm } from "./live-form";

export function startDesigner(form: HTMLFormElement): void {
  const tried = new Set<string>();
  let isEdited = false;
  // A preview control shows its field's default until the user changes it.
  const live = new LiveForm(form, (values) => {
    for (const name of [...values.keys()]) if (name.startsWith("fields.") && !tried.has(name)) values.delete(name);
    return undefined;
  });
  const keywords = new KeywordDialog(find(document, ".keyword-dialog", HTMLDialogElement));

  for (const type of ["input", "change"]) {
    form.addEventListener(type, ({ target }) => {
      if (target instanceof Element && target.closest(".preview")) {
        tried.add(target.getAttribute("name") ?? "");
      } else {
        isEdited = true;
        // Enable it at once, because the server may be slow or unreachable.
        find(form, "#publish", HTMLElement).removeAttribute("aria-disabled");
      }
    });
  }

  async function perform(button: HTMLElement, action: string): Promise<void> {
    if (button.hasAttribute("aria-disabled")) return;
    if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
    isEdited ||= !button.matches("[aria-pressed], .preview *");
    if ((await live.send(action)) && live.region.dataset.focus) live.focus(live.region.dataset.focus);
  }

  form.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    const { action, loads, newTab } = target.dataset;
    if (action) void perform(target, action);
    if (loads) keywords.load(find(form, `[id="${loads}"]`, HTMLTextAreaElement));
    if (newTab !== undefined) target.setAttribute("target", "_blank");
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("beforeunload", (event) => {
    if (isEdited && (live.hasPendingEdits || "unpublished" in live.region.dataset)) event.preventDefault();
  });
}
