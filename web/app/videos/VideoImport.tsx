import { useEffect, useState } from "react";
import { takeEach } from "../attachments/picking";
import type { ShotTarget } from "../capture/store-shot";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { Sheet } from "../ui/Sheet";
import { pickVideo } from "./pick-video";

interface Props {
  files: File[];
  target: ShotTarget;
  /** Tells whether any of them is in the draft now. */
  onDone(hasAdded: boolean): void;
}

/** Copies picked videos into the draft. It stays open only to say why some were not taken. */
export function VideoImport({ files, target, onDone }: Props): JSX.Element {
  const [complaints, setComplaints] = useState<string[]>();
  useEffect(() => {
    void takeEach(files, (file) => pickVideo(file, target)).then((found) =>
      found.length > 0 ? setComplaints(found) : onDone(true),
    );
  }, [files]);
  // The copying cannot be left, because its complaints would then reach nobody.
  if (!complaints)
    return (
      <output className="copying">
        {text.video.copying}
        <progress aria-label={text.video.copying} />
      </output>
    );
  const close = (): void => onDone(complaints.length < files.length);
  return (
    <Sheet title={text.video.notAdded} onClose={close}>
      {complaints.map((complaint) => (
        <Alert key={complaint} message={complaint} />
      ))}
      <button type="button" className="button primary" onClick={close}>
        {text.ok}
      </button>
    </Sheet>
  );
}
