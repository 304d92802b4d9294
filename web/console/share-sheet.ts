import { find } from "../shared/dom";
import { say } from "../shared/say";
import { shareableParts } from "../shared/sharing";

/** Enables sharing the page's downloads through the device's share sheet, if it has one. */
export function enableShareSheet(root: HTMLElement): void {
  const links = [...document.querySelectorAll<HTMLAnchorElement>("a[data-file]")];
  const probe = new File([], "photo.jpg", { type: "image/jpeg" });
  if (!navigator.canShare?.({ files: [probe] })) return;

  const button = find(root, "button", HTMLButtonElement);
  const status = find(root, "[role=status]", HTMLElement);
  const text = find(document, "#mail-text", HTMLTextAreaElement).value;
  const label = button.textContent;
  let parts: File[][] | undefined;
  let part = 0;

  root.hidden = false;
  button.addEventListener("click", async () => {
    const wasReady = parts !== undefined;
    button.disabled = true;
    try {
      status.textContent = say("Fetching the photos…");
      parts ??= shareableParts(await Promise.all(links.map(download)));
      status.textContent = "";
      await navigator.share({ files: parts[part], title: root.dataset.shareSheet ?? "", text });
      part = (part + 1) % parts.length;
    } catch (error) {
      status.textContent = explain(error, wasReady);
    } finally {
      button.disabled = false;
      // Each part needs its own click.
      button.textContent =
        parts && parts.length > 1
          ? say("Share part {{number}} of {{total}}…", { number: part + 1, total: parts.length })
          : label;
    }
  });
}

async function download(link: HTMLAnchorElement): Promise<File> {
  const response = await fetch(link.href);
  if (!response.ok) throw new Error(response.statusText);
  const blob = await response.blob();
  return new File([blob], link.dataset.file ?? "photo", { type: blob.type });
}

function explain(error: unknown, wasReady: boolean): string {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "AbortError") return "";
  // A browser opens the sheet only just after a click, and a slow download outlasts that.
  if (name === "NotAllowedError" && !wasReady) return say("The photos are ready. Press again.");
  return say("These photos could not be shared. Choose fewer, or download them below.");
}
