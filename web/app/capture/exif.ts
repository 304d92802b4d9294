// Moves a JPEG's EXIF segment to a redrawn copy. Whatever cannot be understood throws.

const [jfifMarker, exifMarker, scanMarker] = [0xffe0, 0xffe1, 0xffda];
const tags = { orientation: 0x0112, exifDirectory: 0x8769, width: 0xa002, height: 0xa003 };
const [shortType, longType] = [3, 4];
/** After the marker, the length and "Exif\0\0". */
const tiffStart = 10;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const markerOf = (segment: Uint8Array): number => viewOf(segment).getUint16(0);
const isExif = (segment: Uint8Array): boolean =>
  markerOf(segment) === exifMarker && String.fromCharCode(...segment.subarray(4, 9)) === "Exif\0";

export const isJPEG = (bytes: Uint8Array): boolean => bytes[0] === 0xff && bytes[1] === 0xd8;

/** Those after the start of the image. The last holds the scan and all that follows. */
function segmentsOf(jpeg: Uint8Array): Uint8Array[] {
  const [view, segments] = [viewOf(jpeg), [] as Uint8Array[]];
  let start = 2;
  while (view.getUint16(start) !== scanMarker) {
    if (jpeg[start] !== 0xff) throw new Error("Not a JPEG segment");
    const end = start + 2 + view.getUint16(start + 2);
    segments.push(jpeg.subarray(start, end));
    start = end;
  }
  return [...segments, jpeg.subarray(start)];
}

export function exifOf(jpeg: Uint8Array): Uint8Array | undefined {
  const [first, second] = segmentsOf(jpeg).filter(isExif);
  if (second) throw new Error("The EXIF data spans several segments");
  return first;
}

/** A copy of the segment that describes an upright picture of this size. */
export function restate(segment: Uint8Array, width: number, height: number): Uint8Array {
  const copy = segment.slice();
  const tiff = viewOf(copy.subarray(tiffStart));
  const isLittle = tiff.getUint16(0) === 0x4949;
  if (tiff.getUint16(2, isLittle) !== 42) throw new Error("Not a TIFF header");

  const endOf = (directory: number): number => directory + 2 + 12 * tiff.getUint16(directory, isLittle);
  const find = (directory: number, tag: number): number | undefined => {
    for (let entry = directory + 2; entry < endOf(directory); entry += 12)
      if (tiff.getUint16(entry, isLittle) === tag) return entry;
    return undefined;
  };
  const set = (entry: number | undefined, value: number): void => {
    if (entry === undefined) return;
    const type = tiff.getUint16(entry + 2, isLittle);
    if (type === shortType) tiff.setUint16(entry + 8, value, isLittle);
    else if (type === longType) tiff.setUint32(entry + 8, value, isLittle);
    else throw new Error("Not a whole number");
  };

  const main = tiff.getUint32(4, isLittle);
  set(find(main, tags.orientation), 1);
  // Unlinks the embedded thumbnail, which has not been turned.
  tiff.setUint32(endOf(main), 0);
  const pointer = find(main, tags.exifDirectory);
  if (pointer !== undefined) {
    const details = tiff.getUint32(pointer + 8, isLittle);
    set(find(details, tags.width), width);
    set(find(details, tags.height), height);
  }
  return copy;
}

/** The segment must come first, and Safari's canvas writes one of its own. */
export function withExif(jpeg: Uint8Array, exif: Uint8Array): Blob {
  const others = segmentsOf(jpeg).filter((segment) => markerOf(segment) !== jfifMarker && !isExif(segment));
  return new Blob([jpeg.subarray(0, 2), exif, ...others]);
}
