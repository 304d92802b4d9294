import { Observable } from "../observable";
import { isInstalled, isIOS } from "../platform";

/** Files that wait for another tap, because the share sheet would not open for them. */
export const filesAwaitingTap = new Observable<File[] | undefined>(undefined);

/**
 * Offers files to the user. No browser says whether they were saved, so never drop an only copy because of this.
 *
 * An app on an iPhone's home screen cannot download, and uses the share sheet, which has "Save to Files".
 */
export function saveFiles(files: File[]): void {
  if (isIOS && isInstalled() && navigator.canShare?.({ files })) {
    // The sheet opens only just after a tap, and making a file can take longer than that.
    navigator.share({ files }).catch(({ name }: Error) => name !== "AbortError" && filesAwaitingTap.set(files));
  } else for (const file of files) download(file);
}

export const saveFile = (content: Blob, name: string): void =>
  saveFiles([new File([content], name, { type: content.type })]);

function download(file: File): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  // The browser may still be reading it for some time.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}
