// Reads a picked photo's or video's position from its metadata, so that the draft can show it. The server parses the file
// itself, but a position that is not found here never becomes the report's.
import type { Position } from "./position";

/** The start of EXIF data in every format. Nothing else marks it in a HEIC, so every match is tried. */
const tiffHeader = /II\*\0|MM\0\*/g;
const maxHeaders = 20;
const tags = { gpsDirectory: 0x8825, latitude: 2, longitude: 4 };
const rationalTypes = { unsigned: 5, signed: 10 };

export function positionIn(file: ArrayBuffer): Position | undefined {
  // One character for each byte.
  const content = new TextDecoder("latin1").decode(file);
  const headers = [...content.matchAll(tiffHeader)].slice(0, maxHeaders);
  const found = headers.map(({ index }) => fromExif(new DataView(file, index))).find(Boolean);
  return found ?? valid(xmpDegrees(content, "Latitude"), xmpDegrees(content, "Longitude"));
}

/** Phones write a position such as `+51.5334-000.1255/` into a video's index, which is at one of its ends. */
export async function positionInVideo(file: Blob): Promise<Position | undefined> {
  const ends = await new Blob([file.slice(-2_000_000), file.slice(0, 2_000_000)]).text();
  const [, latitude, longitude] = /([+-]\d\d\.\d+)([+-]\d{3}\.\d+)[+\-\d.]*\//.exec(ends) ?? [];
  return valid(Number(latitude), Number(longitude));
}

/** The position, unless it is out of range or 0,0, which cameras write when they have no fix. */
const valid = (latitude: number, longitude: number): Position | undefined =>
  Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && (latitude || longitude)
    ? { latitude, longitude }
    : undefined;

function degrees([whole = Number.NaN, minutes = 0, seconds = 0]: number[], hemisphere = ""): number {
  const value = Math.abs(whole) + Math.abs(minutes) / 60 + Math.abs(seconds) / 3600;
  return /[NE]/.test(hemisphere) ? value : /[SW]/.test(hemisphere) ? -value : Number.NaN;
}

function xmpDegrees(content: string, axis: string): number {
  const [, parts, hemisphere] = new RegExp(`exif:GPS${axis}(?:=["']|>)\\s*(-?[\\d.,]+)([NSEW]?)`).exec(content) ?? [];
  return parts && hemisphere ? degrees(parts.split(",").map(Number), hemisphere) : Number(parts);
}

function fromExif(tiff: DataView): Position | undefined {
  const isLittle = tiff.getUint8(0) === 0x49;
  const [short, long] = [(at: number) => tiff.getUint16(at, isLittle), (at: number) => tiff.getUint32(at, isLittle)];

  const entry = (directory: number, tag: number): number => {
    for (let index = 0; index < short(directory); index += 1)
      if (short(directory + 2 + 12 * index) === tag) return directory + 2 + 12 * index;
    throw new RangeError("No such tag");
  };
  const axis = (directory: number, tag: number): number => {
    const found = entry(directory, tag);
    const [type, count, values] = [short(found + 2), long(found + 4), long(found + 8)];
    if (type !== rationalTypes.unsigned && type !== rationalTypes.signed) return Number.NaN;
    const number = (at: number): number => (type === rationalTypes.signed ? long(at) | 0 : long(at));
    // Some cameras write 0/0 for minutes or seconds that they do not use.
    const part = (_: unknown, index: number): number =>
      index > 0 && number(values + 8 * index) === 0 ? 0 : number(values + 8 * index) / number(values + 8 * index + 4);
    const hemisphere = String.fromCharCode(tiff.getUint8(entry(directory, tag - 1) + 8));
    return degrees(Array.from({ length: Math.min(count, 3) }, part), hemisphere);
  };

  try {
    const gps = long(entry(long(4), tags.gpsDirectory) + 8);
    return valid(axis(gps, tags.latitude), axis(gps, tags.longitude));
  } catch {
    // A tag is missing, or an offset points outside the file.
    return undefined;
  }
}
