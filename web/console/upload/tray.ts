import { RequestError } from "../../shared/api";
import { create, find } from "../../shared/dom";
import { say } from "../../shared/say";
import type { PhotoUpload } from "./photo-upload";

const parallelUploads = 3;

/** Sends photos a few at a time and shows how each is doing. One that fails does not hold up the others. */
export class UploadTray {
  private readonly list: HTMLElement;
  private readonly closeButton: HTMLElement;
  private readonly waiting: (() => Promise<void>)[] = [];
  private counts = { sending: 0, added: 0, failed: 0 };

  constructor(
    private readonly root: HTMLElement,
    private readonly onAdded: () => void,
  ) {
    this.list = find(root, "ul", HTMLElement);
    this.closeButton = find(root, "[data-dismisses]", HTMLElement);
    this.closeButton.addEventListener("click", () => this.clear());
    addEventListener("beforeunload", (event) => this.counts.sending > 0 && event.preventDefault());
  }

  add(upload: PhotoUpload): void {
    const progress = create("progress", { max: upload.file.size || 1, value: 0 });
    progress.setAttribute("aria-label", upload.file.name);
    const label = create("span", {}, upload.file.name);
    const row = create("li", {}, label, progress);
    this.list.append(row);
    this.root.hidden = false;

    this.waiting.push(async () => {
      try {
        await upload.send(
          (bytes) => progress.setAttribute("value", String(bytes)),
          (retryError) =>
            label.replaceChildren(
              upload.file.name,
              create("small", {}, say("{{reason}} Trying again…", { reason: retryError.message })),
            ),
        );
        this.counts.added += 1;
        row.remove();
        this.onAdded();
      } catch (error) {
        this.showFailure(upload, row, error);
      }
    });
    this.advance();
  }

  leaveOut(reason: string, isFault: boolean): void {
    if (isFault) this.counts.failed += 1;
    this.list.prepend(create("li", {}, create("span", { className: isFault ? "complaint" : "muted" }, reason)));
    this.root.hidden = false;
    this.advance();
  }

  private showFailure(upload: PhotoUpload, row: HTMLElement, error: unknown): void {
    this.counts.failed += 1;
    const reason = error instanceof Error ? error.message : String(error);
    const text = reason.includes(upload.file.name) ? reason : `${upload.file.name}: ${reason}`;
    row.replaceChildren(create("span", { className: "complaint" }, text));
    this.list.prepend(row);
    if (error instanceof RequestError && error.isRefusal) return;
    const retry = (): void => {
      this.counts.failed -= 1;
      row.remove();
      this.add(upload);
    };
    row.append(create("button", { className: "button", onclick: retry }, say("Try again")));
  }

  private advance(): void {
    const next = this.counts.sending < parallelUploads ? this.waiting.shift() : undefined;
    if (next) {
      this.counts.sending += 1;
      void next().then(() => {
        this.counts.sending -= 1;
        this.advance();
      });
    }
    const { sending, added, failed } = this.counts;
    const left = sending + this.waiting.length;
    const parts = [
      say("{{number}} added", { number: added }),
      left > 0 && say("{{number}} to go", { number: left }),
      failed > 0 && say("{{number}} not added", { number: failed }),
    ];
    find(this.root, "[role=status]", HTMLElement).textContent = parts.filter(Boolean).join(", ");
    this.closeButton.hidden = left > 0;
  }

  private clear(): void {
    this.counts = { sending: 0, added: 0, failed: 0 };
    this.list.replaceChildren();
    this.root.hidden = true;
  }
}
