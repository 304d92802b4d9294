import { request } from "../../shared/api";
import type { Retouch } from "../../shared/api-types";
import { find } from "../../shared/dom";
import { RegionEditor } from "../../shared/region-editor";

export function enableBlackoutEditor(button: HTMLElement): void {
  button.addEventListener("click", () => {
    const template = find(document, "#blackout-editor", HTMLTemplateElement);
    const dialog = find(document.importNode(template.content, true), "dialog", HTMLDialogElement);
    const retouch: Retouch = JSON.parse(button.dataset.retouch ?? "{}");
    find(dialog, "img", HTMLImageElement).src = button.dataset.picture ?? "";
    const editor = new RegionEditor(find(dialog, ".regions", HTMLElement), retouch.blackouts ?? [], {
      kind: "blackout",
      label: "Blacked-out part",
    });

    const save = async (): Promise<void> => {
      const body = JSON.stringify({ ...retouch, blackouts: editor.regions });
      try {
        await request(button.dataset.blacksOut ?? "", {
          method: button.dataset.method,
          headers: { "Content-Type": "application/json" },
          body,
        });
        location.reload();
      } catch (error) {
        Object.assign(find(dialog, ".alert", HTMLElement), { hidden: false, textContent: (error as Error).message });
      }
    };
    const commands = { add: () => editor.add(), remove: () => editor.remove(), cancel: () => dialog.close(), save };
    for (const [name, run] of Object.entries(commands)) {
      find(dialog, `[name=${name}]`, HTMLElement).addEventListener("click", run);
    }
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
  });
}
