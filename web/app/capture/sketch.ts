// Reduces pictures to the little that Core needs to tell how they are turned.
import type { Sketch } from "../core";
import { turnsOf, withMetadata } from "./jpeg-metadata";
import { withImage } from "./scaling";

const side = 64;

/** Sketches a picture, after turning it clockwise by so many quarters. */
export function sketch(picture: CanvasImageSource, width: number, height: number, turns = 0): Sketch {
  const context = Object.assign(document.createElement("canvas"), { width: side, height: side }).getContext("2d");
  // The whole picture is drawn, and overhangs, so that no browser has to crop and orient it at once.
  const factor = side / Math.min(width, height);
  context?.translate(side / 2, side / 2);
  context?.rotate((turns * Math.PI) / 2);
  context?.drawImage(picture, (-width * factor) / 2, (-height * factor) / 2, width * factor, height * factor);
  const pixels = context?.getImageData(0, 0, side, side).data ?? new Uint8ClampedArray();
  const green = pixels.filter((_, index) => index % 4 === 1);
  return { brightness: [...green], isLandscape: turns % 2 === 0 ? width > height : height > width };
}

/** Sketches a still of about this size as browsers show it. It must be quick: the photo is not stored yet. */
export function sketchOfStill(still: Blob, size: { width: number; height: number }): Promise<Sketch> {
  const whole = async (image: HTMLImageElement): Promise<Sketch> =>
    sketch(image, image.naturalWidth, image.naturalHeight);
  return sketchOfEighth(still, Math.max(size.width, size.height)).catch(() => withImage(still, whole));
}

/** Decodes a JPEG at an eighth of its size. Rejects in a browser that has no `ImageDecoder`. */
async function sketchOfEighth(still: Blob, longSide: number): Promise<Sketch> {
  const jpeg = new Uint8Array(await still.arrayBuffer());
  const turns = turnsOf(jpeg);
  // Without its EXIF data, because browsers differ in whether a decoded frame carries the orientation.
  const data = await withMetadata(jpeg, []).arrayBuffer();
  const wanted = Math.ceil(longSide / 8);
  const decoder = new ImageDecoder({ data, type: "image/jpeg", desiredWidth: wanted, desiredHeight: wanted });
  const { image } = await decoder.decode();
  const result = sketch(image, image.displayWidth, image.displayHeight, turns);
  image.close();
  decoder.close();
  return result;
}
