import { useEffect, useRef, useState } from "react";
import { drawMark, viewBoxOf } from "../../shared/mark-shapes";
import { useLoaded, useObjectURL } from "../ui/hooks";
import type { ReportPhoto } from "./PhotoFacts";
import { fetchPreview, storedPicture } from "./photo-files";

/** Shows a photo with reviewers' marks. A sent one is its thumbnail until the server's preview arrives. */
export function FullPhoto(shown: ReportPhoto): JSX.Element | null {
  const { photo } = shown;
  const [own, preview] = [
    useLoaded(() => storedPicture(shown), photo.id),
    useLoaded(() => fetchPreview(shown), photo.id),
  ];
  const url = useObjectURL(preview.value ?? own.value);
  const [viewBox, setViewBox] = useState<string>();
  const overlay = useRef<SVGSVGElement>(null);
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
