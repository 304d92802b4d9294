import { find } from "../../shared/dom";
import { LiveForm } from "./live-form";

/** Has the server read a CSV file, shows what it found, and puts that into a list if the owner agrees. */
export class KeywordDialog {
  private readonly picker: HTMLInputElement;
  private readonly live: LiveForm;
  private list?: HTMLTextAreaElement;

  constructor(private readonly dialog: HTMLDialogElement) {
    const form = find(dialog, "form", HTMLFormElement);
    this.picker = find(dialog, "[type=file]", HTMLInputElement);
    this.live = new LiveForm(form, () => this.picker.files?.[0]);
    this.picker.addEventListener("change", () => this.show());
    form.addEventListener("submit", (event) => {
      const button = event.submitter;
      if (!(button instanceof HTMLButtonElement && button.value)) return;
      // The preview does not reflect the latest options yet.
      if (this.live.hasPendingEdits) event.preventDefault();
      else this.fillList(button.value === "append");
    });
  }

  load(list: HTMLTextAreaElement): void {
    this.list = list;
    this.picker.value = "";
    this.picker.click();
  }

  private async show(): Promise<void> {
    if (!this.picker.files?.length) return;
    this.live.region.replaceChildren();
    await this.live.send();
    this.dialog.showModal();
  }

  private fillList(appends: boolean): void {
    if (!this.list) return;
    const keywords = find(this.live.region, "pre", HTMLElement).textContent;
    this.list.value = [appends && this.list.value.trim(), keywords].filter(Boolean).join("\n");
    this.list.dispatchEvent(new Event("change", { bubbles: true }));
  }
}
