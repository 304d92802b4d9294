// Turns a JPEG by its EXIF data, and copies that and its XMP data to a resized copy.
// Throws on anything that it cannot parse.

const [jfifMarker, metadataMarker, scanMarker] = [0xffe0, 0xffe1, 0xffda];
const tags = { orientation: 0x0112, exifDirectory: 0x8769, width: 0xa002, height: 0xa003 };
const [shortType, longType] = [3, 4];
/** The offset of the TIFF header in an EXIF segment: after the marker, the length and "Exif\0\0". */
const tiffStart = 10;
/** A segment whose main directory has no entry. */
const emptyExif = Uint8Array.from("\xff\xe1\0\x16Exif\0\0MM\0*\0\0\0\x08\0\0\0\0\0\0", (byte) => byte.charCodeAt(0));
/** EXIF's orientations, each a quarter turn clockwise from the one before. */
const [plainOrientations, mirroredOrientations] = [
  [1, 6, 3, 8],
  [2, 7, 4, 5],
];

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

/** Reads and changes the directories of an EXIF segment, in place. Offsets count from its TIFF header. */
class Exif {
  readonly tiff: DataView;
  readonly isLittle: boolean;

  constructor(readonly segment: Uint8Array) {
    this.tiff = viewOf(segment.subarray(tiffStart));
    this.isLittle = this.tiff.getUint16(0) === 0x4949;
    if (this.tiff.getUint16(2, this.isLittle) !== 42) throw new Error("Not a TIFF header");
  }

  get main(): number {
    return this.tiff.getUint32(4, this.isLittle);
  }

  /** The offsets of a directory's entries. */
  entries(directory: number): number[] {
    return Array.from(
      { length: this.tiff.getUint16(directory, this.isLittle) },
      (_, index) => directory + 2 + 12 * index,
    );
  }

  endOf = (directory: number): number => directory + 2 + 12 * this.entries(directory).length;

  tagOf = (entry: number): number => this.tiff.getUint16(entry, this.isLittle);

  find = (directory: number, tag: number): number | undefined =>
    this.entries(directory).find((entry) => this.tagOf(entry) === tag);

  get(entry: number): number {
    return this.tiff[this.isShort(entry) ? "getUint16" : "getUint32"](entry + 8, this.isLittle);
  }

  set(entry: number | undefined, value: number): void {
    if (entry !== undefined)
      this.tiff[this.isShort(entry) ? "setUint16" : "setUint32"](entry + 8, value, this.isLittle);
  }

  private isShort(entry: number): boolean {
    const type = this.tiff.getUint16(entry + 2, this.isLittle);
    if (type !== shortType && type !== longType) throw new Error("Not a whole number");
    return type === shortType;
  }
}

function restateExif(segment: Uint8Array, width: number, height: number): Uint8Array {
  const exif = new Exif(segment.slice());
  exif.set(exif.find(exif.main, tags.orientation), 1);
  // Unlink the embedded thumbnail, which has not been rotated.
  exif.tiff.setUint32(exif.endOf(exif.main), 0);
  const pointer = exif.find(exif.main, tags.exifDirectory);
  if (pointer !== undefined) {
    const details = exif.tiff.getUint32(pointer + 8, exif.isLittle);
    exif.set(exif.find(details, tags.width), width);
    exif.set(exif.find(details, tags.height), height);
  }
  return exif.segment;
}

/** The quarter turns clockwise that a JPEG's orientation asks for. Throws if it also asks for mirroring. */
export function turnsOf(jpeg: Uint8Array): number {
  if (!isJPEG(jpeg)) throw new Error("Not a JPEG");
  const exif = new Exif(segmentsOf(jpeg).find(isExif) ?? emptyExif);
  const entry = exif.find(exif.main, tags.orientation);
  const orientation = entry === undefined ? 1 : exif.get(entry);
  if (mirroredOrientations.includes(orientation)) throw new Error("The picture is mirrored");
  return Math.max(plainOrientations.indexOf(orientation), 0);
}

/** Returns the JPEG with its orientation turned clockwise by so many quarters. Its pixels are not touched. */
export function turnedJPEG(jpeg: Uint8Array, turns: number): Blob {
  if (!isJPEG(jpeg)) throw new Error("Not a JPEG");
  const segments = segmentsOf(jpeg);
  const original = segments.find(isExif);
  const exif = withOrientation(new Exif((original ?? emptyExif).slice()));
  const entry = exif.find(exif.main, tags.orientation) ?? 0;
  const cycle = mirroredOrientations.includes(exif.get(entry)) ? mirroredOrientations : plainOrientations;
  exif.set(entry, cycle[(Math.max(cycle.indexOf(exif.get(entry)), 0) + turns) % 4] ?? 1);
  const others = segments.filter((segment) => segment !== original);
  return new Blob([jpeg.subarray(0, 2), exif.segment, ...others], { type: "image/jpeg" });
}

/** Adds an orientation where there is none. A longer main directory goes at the end, so that no offset changes. */
function withOrientation(old: Exif): Exif {
  if (old.find(old.main, tags.orientation) !== undefined) return old;
  const entries = old.entries(old.main);
  const place = entries.filter((entry) => old.tagOf(entry) < tags.orientation).length;
  const directory = old.segment.subarray(tiffStart + old.main, tiffStart + old.endOf(old.main) + 4);
  // A directory starts at an even offset.
  const start = old.tiff.byteLength + (old.tiff.byteLength % 2);
  const segment = new Uint8Array(tiffStart + start + directory.length + 12);
  if (segment.length - 2 > 0xffff) throw new Error("The EXIF segment is full");
  const entry = start + 2 + 12 * place;
  segment.set(old.segment);
  segment.set(directory.subarray(0, entry - start), tiffStart + start);
  segment.set(directory.subarray(entry - start), tiffStart + entry + 12);
  viewOf(segment).setUint16(2, segment.length - 2);

  const exif = new Exif(segment);
  const { tiff, isLittle } = exif;
  tiff.setUint32(4, start, isLittle);
  tiff.setUint16(start, entries.length + 1, isLittle);
  tiff.setUint16(entry, tags.orientation, isLittle);
  tiff.setUint16(entry + 2, shortType, isLittle);
  tiff.setUint32(entry + 4, 1, isLittle);
  exif.set(entry, 1);
  return exif;
}

/** Inserts the metadata at the start, as EXIF requires, and removes the EXIF segment that Safari's canvas writes. */
export function withMetadata(jpeg: Uint8Array, metadata: Uint8Array[]): Blob {
  const others = segmentsOf(jpeg).filter((segment) => markerOf(segment) !== jfifMarker && !isExif(segment));
  return new Blob([jpeg.subarray(0, 2), ...metadata, ...others]);
}
