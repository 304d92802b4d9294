import { useEffect, useRef, useState } from "react";
import { drawMark, viewBoxOf } from "../../shared/mark-shapes";
import type { LocalPhoto } from "../storage/records";
import { readBytes } from "../storage/reports";

/** Shows a photo with reviewers' marks: the original while the phone has it, and afterwards its thumbnail. */
export function FullPhoto({ photo }: { photo: LocalPhoto }): JSX.Element | null {
  const [url, setURL] = useState<string>();
  const [viewBox, setViewBox] = useState<string>();
  const overlay = useRef<SVGSVGElement>(null);
  useEffect(() => {
    const loading = readBytes("photos", photo.id)
      .then((bytes) => bytes ?? readBytes("thumbnails", photo.id))
      .then((bytes) => URL.createObjectURL(new Blob([bytes ?? ""])));
    void loading.then(setURL);
    return () => void loading.then(URL.revokeObjectURL);
  }, [photo.id]);
  useEffect(() => {
    const drawing = overlay.current;
    drawing?.replaceChildren(...(photo.marks ?? []).map((mark) => drawMark(mark, drawing)));
  }, [photo.marks, viewBox]);

  if (!url) return null;
  return (
    <div className="marked">
      <img
        className="enlarged"
        src={url}
        alt={photo.name}
        onLoad={({ currentTarget }) => setViewBox(viewBoxOf(currentTarget))}
      />
      {viewBox && <svg ref={overlay} className="marks" viewBox={viewBox} role="presentation" />}
    </div>
  );
}
