// Copies a JPEG's EXIF and XMP segments to a resized copy. Throws on anything that it cannot parse.

const [jfifMarker, metadataMarker, scanMarker] = [0xffe0, 0xffe1, 0xffda];
const tags = { orientation: 0x0112, exifDirectory: 0x8769, width: 0xa002, height: 0xa003 };
const [shortType, longType] = [3, 4];
/** The offset of the TIFF header in an EXIF segment: after the marker, the length and "Exif\0\0". */
const tiffStart = 10;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const markerOf = (segment: Uint8Array): number => viewOf(segment).getUint16(0);
/** Decodes one character for each byte. */
const textOf = (bytes: Uint8Array): string => new TextDecoder("latin1").decode(bytes);
const holds = (segment: Uint8Array, signature: string): boolean =>
  markerOf(segment) === metadataMarker && textOf(segment.subarray(4, 4 + signature.length)) === signature;
const isExif = (segment: Uint8Array): boolean => holds(segment, "Exif\0");
const isXMP = (segment: Uint8Array): boolean => holds(segment, "http://ns.adobe.com/xap/1.0/\0");

export const isJPEG = (bytes: Uint8Array): boolean => bytes[0] === 0xff && bytes[1] === 0xd8;

/** Splits a JPEG into the segments after its start marker. The last holds the scan and all that follows. */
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

/** The segments that say where and when a photo was taken, adjusted for an upright copy of this size. */
export function metadataOf(jpeg: Uint8Array, width: number, height: number): Uint8Array[] {
  const segments = segmentsOf(jpeg);
  const exif = segments.filter(isExif);
  if (exif.length > 1) throw new Error("The EXIF data spans several segments");
  // Some editors keep the position only in XMP. Other XMP describes parts of the file that the copy lacks.
  const xmp = segments.filter((segment) => isXMP(segment) && /GPS|Date/.test(textOf(segment)));
  return [...exif.map((segment) => restateExif(segment, width, height)), ...xmp.map(restateXMP)];
}

function restateXMP(segment: Uint8Array): Uint8Array {
  const copy = segment.slice();
  const orientation = /tiff:Orientation(=["']|>)\d/.exec(textOf(segment));
  if (orientation) copy[orientation.index + (orientation[0]?.length ?? 0) - 1] = "1".charCodeAt(0);
  return copy;
}

function restateExif(segment: Uint8Array, width: number, height: number): Uint8Array {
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
  // Unlink the embedded thumbnail, which has not been rotated.
  tiff.setUint32(endOf(main), 0);
  const pointer = find(main, tags.exifDirectory);
  if (pointer !== undefined) {
    const details = tiff.getUint32(pointer + 8, isLittle);
    set(find(details, tags.width), width);
    set(find(details, tags.height), height);
  }
  return copy;
}

/** Inserts the metadata at the start, as EXIF requires, and removes the EXIF segment that Safari's canvas writes. */
export function withMetadata(jpeg: Uint8Array, metadata: Uint8Array[]): Blob {
  const others = segmentsOf(jpeg).filter((segment) => markerOf(segment) !== jfifMarker && !isExif(segment));
  return new Blob([jpeg.subarray(0, 2), ...metadata, ...others]);
}
