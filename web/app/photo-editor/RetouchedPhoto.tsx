import { useLayoutEffect, useRef } from "react";
import type { Retouch } from "../../shared/api-types";
import { drawRetouched } from "./retouch";

export function RetouchedPhoto({
  photo,
  retouch,
  size,
}: {
  photo: ImageBitmap;
  retouch: Retouch;
  size: number;
}): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () => void (canvas.current && drawRetouched(photo, retouch, size, canvas.current)),
    [photo, JSON.stringify(retouch)],
  );
  return <canvas ref={canvas} />;
}
