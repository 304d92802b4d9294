import { deepEqual, ok, throws } from "node:assert/strict";
import { test } from "node:test";
import { metadataOf, withMetadata } from "../app/capture/jpeg-metadata";
import { positionIn } from "../shared/exif-position";
import { photo } from "./support";

const latin1 = (bytes: Uint8Array): string => String.fromCharCode(...bytes);
/** The big-endian EXIF entry for an orientation. */
const orientation = (value: string): string => `\x01\x12\x00\x03\x00\x00\x00\x01\x00${value}`;

test("a copy gets the original's position in place of its own, and is marked as upright", async () => {
  const original = photo("located.jpg");
  const copy = await withMetadata(photo("south-west.jpg"), metadataOf(original, 8, 8)).arrayBuffer();
  deepEqual(positionIn(copy), { latitude: 47.25, longitude: 11.125 });
  ok(latin1(new Uint8Array(copy)).includes(orientation("\x01")));
  ok(latin1(original).includes(orientation("\x06")));
});

test("damaged EXIF data throws, so that the caller keeps the original", () => {
  const original = photo("located.jpg");
  original[latin1(original).indexOf("MM\0*") + 3] = 0;
  throws(() => metadataOf(original, 8, 8));
});
