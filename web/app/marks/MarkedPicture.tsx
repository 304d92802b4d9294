import { useEffect, useRef, useState } from "react";
import type { Mark } from "../../shared/api-types";
import { drawMark, viewBoxOf } from "../../shared/mark-shapes";

/** An enlarged picture with marks drawn over it. */
export function MarkedPicture({ url, alt, marks }: { url: string; alt: string; marks?: Mark[] }): JSX.Element {
  const [viewBox, setViewBox] = useState<string>();
  const overlay = useRef<SVGSVGElement>(null);
  useEffect(() => {
    const drawing = overlay.current;
    drawing?.replaceChildren(...(marks ?? []).map((mark) => drawMark(mark, drawing)));
  }, [marks, viewBox]);

  return (
    <div className="marked">
      <img
        className="enlarged"
        src={url}
        alt={alt}
        onLoad={({ currentTarget }) => setViewBox(viewBoxOf(currentTarget))}
      />
      {viewBox && <svg ref={overlay} className="marks" viewBox={viewBox} role="presentation" />}
    </div>
  );
}
