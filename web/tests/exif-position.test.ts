import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { positionIn } from "../shared/exif-position";
import { photo } from "./support";

const home = { latitude: 47.25, longitude: 11.125 };
const inText = (xmp: string): unknown => positionIn(new TextEncoder().encode(xmp).slice().buffer);

for (const format of ["jpg", "png", "webp", "heic"])
  test(`the EXIF position of a ${format} file is found`, () =>
    deepEqual(positionIn(photo(`located.${format}`).buffer), home));

test("south and west are negative", () => {
  deepEqual(positionIn(photo("south-west.jpg").buffer), { latitude: -18.5, longitude: -70.25 });
});

test("XMP is read from attributes and from elements", () => {
  deepEqual(inText('exif:GPSLatitude="47,15.0N" exif:GPSLongitude="11,7.5E"'), home);
  deepEqual(inText("<exif:GPSLatitude>47.25</exif:GPSLatitude><exif:GPSLongitude>11.125</exif:GPSLongitude>"), home);
});

test("0,0 and impossible coordinates are no position", () => {
  equal(inText('exif:GPSLatitude="0,0N" exif:GPSLongitude="0,0E"'), undefined);
  equal(inText('exif:GPSLatitude="91,0N" exif:GPSLongitude="11,0E"'), undefined);
});

test("a truncated file gives the right position or none", () => {
  const file = photo("located.jpg").buffer;
  for (let length = 0; length < file.byteLength; length += 1)
    deepEqual(positionIn(file.slice(0, length)) ?? home, home);
});
