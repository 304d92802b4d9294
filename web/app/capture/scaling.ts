/** Decodes a photo for as long as `use` needs it. Rejects for a format that the browser cannot decode. */
export async function withImage<Result>(
  photo: Blob,
  use: (image: HTMLImageElement) => Promise<Result>,
): Promise<Result> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(photo) });
  try {
    await new Promise((resolve, reject) => Object.assign(image, { onload: resolve, onerror: reject }));
    return await use(image);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** Makes a JPEG of this size. Only the result is drawn on a canvas, because iOS blanks large canvases. */
export async function encode(
  picture: CanvasImageSource,
  width: number,
  height: number,
  quality: number,
): Promise<Blob> {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("The canvas is too large");
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, width, height);
  const result = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
  // Safari frees a canvas's memory late, and a batch would run out of it.
  canvas.width = 0;
  if (!result) throw new Error("The canvas gave no picture");
  return result;
}

/** Scales a photo to an upright JPEG of at most `longSide` pixels. */
export function scale(
  photo: Blob,
  longSide: number,
  quality: number,
): Promise<{ jpeg: ArrayBuffer; width: number; height: number; isReduced: boolean }> {
  return withImage(photo, async (image) => {
    const factor = Math.min(1, longSide / Math.max(image.naturalWidth, image.naturalHeight));
    const scaled = (side: number): number => Math.max(1, Math.round(side * factor));
    const [width, height] = [scaled(image.naturalWidth), scaled(image.naturalHeight)];
    const jpeg = await (await encode(image, width, height, quality)).arrayBuffer();
    return { jpeg, width, height, isReduced: factor < 1 };
  });
}

export const thumbnailSide = 400;

export const makeThumbnail = async (photo: Blob): Promise<ArrayBuffer> => (await scale(photo, thumbnailSide, 0.8)).jpeg;
