import { find } from "../../shared/dom";
import { LiveForm } from "../form-design/live-form";
import type { ReportValues } from "./photo-upload";

interface Accepted {
  report: ReportValues;
  remembered: Record<string, string>;
}

/** Asks for one set of values for a batch of photos. The server draws the controls and checks what they hold. */
export class ValuesDialog {
  private readonly live: LiveForm;
  private readonly memoryKey: string;
  private answer?: Promise<ReportValues | undefined>;

  constructor(private readonly dialog: HTMLDialogElement) {
    const form = find(dialog, "form", HTMLFormElement);
    this.live = new LiveForm(form, (values) => {
      for (const [name, text] of Object.entries(this.remembered)) values.set(name, text);
      return undefined;
    });
    this.memoryKey = `last values of ${this.live.region.dataset.live}`;
    find(dialog, "[data-closes]", HTMLElement).addEventListener("click", () => dialog.close());
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (!(await this.live.send("submit"))) return;
      if (this.live.region.dataset.accepted) dialog.close(this.live.region.dataset.accepted);
      else this.live.focus();
    });
  }

  /**
   * Resolves to the values, or to undefined if the user cancels. Calls made while the dialog is open share its result.
   */
  ask(): Promise<ReportValues | undefined> {
    this.answer ??= this.open().finally(() => {
      this.answer = undefined;
    });
    return this.answer;
  }

  /**
   * The last values. They are kept only for the tab's lifetime, because they can be private and computers can be
   * shared.
   */
  private get remembered(): Accepted["remembered"] {
    return JSON.parse(sessionStorage.getItem(this.memoryKey) ?? "{}");
  }

  private async open(): Promise<ReportValues | undefined> {
    this.live.region.replaceChildren();
    // A form that asks for nothing is accepted at once.
    const json = ((await this.live.send()) && this.live.region.dataset.accepted) || (await this.show());
    if (!json) return undefined;
    const { report, remembered }: Accepted = JSON.parse(json);
    sessionStorage.setItem(this.memoryKey, JSON.stringify({ ...this.remembered, ...remembered }));
    return report;
  }

  private async show(): Promise<string> {
    this.dialog.returnValue = "";
    this.dialog.showModal();
    await new Promise((resolve) => this.dialog.addEventListener("close", resolve, { once: true }));
    return this.dialog.returnValue;
  }
}
