/**
 * Scales a photo to an upright JPEG of at most `longSide` pixels. Rejects for a format that the browser cannot decode.
 * Only the result is drawn on a canvas, because iOS blanks large canvases.
 */
export async function scale(
  photo: Blob,
  longSide: number,
  quality: number,
): Promise<{ jpeg: ArrayBuffer; width: number; height: number; isReduced: boolean }> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(photo) });
  try {
    await new Promise((resolve, reject) => Object.assign(image, { onload: resolve, onerror: reject }));
    const factor = Math.min(1, longSide / Math.max(image.naturalWidth, image.naturalHeight));
    const scaled = (side: number): number => Math.max(1, Math.round(side * factor));
    const [width, height] = [scaled(image.naturalWidth), scaled(image.naturalHeight)];
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = canvas.getContext("2d");
    if (!context) throw new Error("The canvas is too large");
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, width, height);
    const result = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
    // Safari frees a canvas's memory late, and a batch would run out of it.
    canvas.width = 0;
    if (!result) throw new Error("The canvas gave no picture");
    return { jpeg: await result.arrayBuffer(), width, height, isReduced: factor < 1 };
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

export const makeThumbnail = async (photo: Blob): Promise<ArrayBuffer> => (await scale(photo, 400, 0.8)).jpeg;
