import { each, find } from "../../shared/dom";
import { droppedFiles } from "./dropped-files";
import { PhotoUpload } from "./photo-upload";
import { UploadTray } from "./tray";
import { ValuesDialog } from "./values-dialog";
import { isVideo, photosThenVideos } from "./video-checks";

/** Takes photos and videos that are picked, or dropped anywhere on the page, and makes a report of each. */
export function startUploader(root: HTMLElement, onAdded: () => void): void {
  const destination = { uploads: root.dataset.uploads ?? "", reports: root.dataset.reports ?? "" };
  const tray = new UploadTray(find(root, ".upload-tray", HTMLElement), onAdded);
  const dialog = new ValuesDialog(find(root, "dialog", HTMLDialogElement));

  const send = async (files: File[]): Promise<void> => {
    const values = files.length > 0 && (await dialog.ask());
    if (!values) return;
    for await (const { file, omission } of photosThenVideos(files, root.dataset)) {
      const nameWithoutExtension = file.name.replace(/(?!^)\.[^.]*$/, "");
      if (omission) tray.leaveOut(omission.reason, omission.isFault);
      else tray.add(new PhotoUpload(file, { ...values, fallback_title: nameWithoutExtension }, destination));
    }
  };

  const picker = find(root, "input[type=file]", HTMLInputElement);
  each("[data-pick-photos]", (button) => button.addEventListener("click", () => picker.click()));
  picker.addEventListener("change", () => {
    void send([...(picker.files ?? [])]);
    picker.value = "";
  });

  const overlay = find(root, ".drop-veil", HTMLElement);
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    overlay.hidden = false;
  };
  addEventListener("dragenter", onDrag);
  addEventListener("dragover", onDrag);
  // Dragging a thumbnail within the page must not upload it.
  addEventListener("dragstart", (event) => event.preventDefault());
  overlay.addEventListener("dragleave", () => overlay.toggleAttribute("hidden", true));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    overlay.hidden = true;
    // If the browser does not know a file's type, the server decides.
    const isWanted = (file: File): boolean => /^(image\/|$)/.test(file.type) || isVideo(file, root.dataset);
    void droppedFiles(event.dataTransfer, isWanted).then(send);
  });
}
