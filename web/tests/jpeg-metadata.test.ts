import { deepEqual, ok, throws } from "node:assert/strict";
import { test } from "node:test";
import { metadataOf, turnedJPEG, withMetadata } from "../app/capture/jpeg-metadata";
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

const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());
const scanOf = (jpeg: Uint8Array): string => latin1(jpeg).slice(latin1(jpeg).lastIndexOf("\xff\xda"));

test("a turn adds to the orientation that a photo has, and keeps its pixels and position", async () => {
  const original = photo("located.jpg");
  for (const [turns, value] of ["\x06", "\x03", "\x08", "\x01"].entries()) {
    const turned = await bytesOf(turnedJPEG(original, turns));
    ok(latin1(turned).includes(orientation(value)));
    deepEqual([positionIn(turned.buffer), scanOf(turned)], [positionIn(original.buffer), scanOf(original)]);
  }
});

test("a photo with no orientation, or with no EXIF data, gets one", async () => {
  const located = photo("south-west.jpg");
  const bare = await bytesOf(withMetadata(located, []));
  for (const original of [located, bare]) {
    const once = await bytesOf(turnedJPEG(original, 1));
    ok(latin1(once).includes(orientation("\x06")));
    ok(latin1(await bytesOf(turnedJPEG(once, 1))).includes(orientation("\x03")));
    deepEqual([positionIn(once.buffer), scanOf(once)], [positionIn(original.buffer), scanOf(original)]);
  }
});

test("turning a photo with seeded damage throws or keeps its pixels", async () => {
  let seed = 19;
  const random = (below: number): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  };
  let turnedCount = 0;
  for (let round = 0; round < 2000; round += 1) {
    const damaged = photo(round % 2 ? "located.jpg" : "south-west.jpg");
    damaged[random(200)] = random(256);
    const turned = await (async () => bytesOf(turnedJPEG(damaged, 1 + random(3))))().catch(() => undefined);
    if (turned) deepEqual(scanOf(turned), scanOf(damaged), `round ${round}`);
    turnedCount += turned ? 1 : 0;
  }
  ok(turnedCount > 1000);
});
