import type { Region, Retouch } from "../../shared/api-types";
import { scale } from "../capture/scaling";
import { applyLook, loadRules } from "../wasm/rules";

/** Decodes a photo, upright and small enough to redraw quickly. Rejects for a format that the browser cannot decode. */
export async function loadEditable(photo: Blob): Promise<ImageBitmap> {
  const [{ jpeg }] = await Promise.all([scale(photo, 1000, 0.95), loadRules()]);
  return createImageBitmap(new Blob([jpeg], { type: "image/jpeg" }));
}

/** Draws the public copy as the server will make it. */
export function drawRetouched(photo: ImageBitmap, retouch: Retouch, longSide: number, canvas: HTMLCanvasElement): void {
  const { crop = { x: 0, y: 0, width: 1, height: 1 }, quarter_turns: turns = 0, blackouts = [], look } = retouch;
  const factor = Math.min(1, longSide / Math.max(crop.width * photo.width, crop.height * photo.height));
  const [width, height] = [photo.width * factor, photo.height * factor];
  const [across, down] = [Math.max(1, Math.round(crop.width * width)), Math.max(1, Math.round(crop.height * height))];
  [canvas.width, canvas.height] = turns % 2 === 0 ? [across, down] : [down, across];
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) return;

  context.translate(canvas.width / 2, canvas.height / 2);
  context.rotate((turns * Math.PI) / 2);
  context.translate(-across / 2 - crop.x * width, -down / 2 - crop.y * height);
  context.drawImage(photo, 0, 0, width, height);
  for (const box of blackouts) context.fillRect(box.x * width, box.y * height, box.width * width, box.height * height);
  if (!look) return;
  const pixels = context.getImageData(0, 0, canvas.width, canvas.height);
  applyLook(look, pixels);
  context.putImageData(pixels, 0, 0);
}

/** Rotates a region clockwise with its picture. */
export function turned(region: Region, quarterTurns: number): Region {
  const { x, y, width, height } = region;
  return quarterTurns % 4 === 0
    ? region
    : turned({ x: Math.max(1 - y - height, 0), y: x, width: height, height: width }, quarterTurns - 1);
}
