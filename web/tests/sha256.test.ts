import { equal } from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { SHA256 } from "../app/attachments/sha256";

test("the hash is Node's for every length around the blocks' ends, however the bytes are cut", () => {
  for (let length = 0; length < 200; length += 1) {
    const bytes = Uint8Array.from({ length }, (_, index) => index * 151 + length);
    for (const step of [1, 7, 64, 200]) {
      const hash = new SHA256();
      for (let start = 0; start < length; start += step) hash.add(bytes.subarray(start, start + step));
      equal(hash.finish(), createHash("sha256").update(bytes).digest("hex"), `${length} bytes by ${step}`);
    }
  }
});

test("a file of more than 2³² bits has the right hash", () => {
  const [piece, own, nodes] = [new Uint8Array(2 ** 22 + 1).fill(0xa5), new SHA256(), createHash("sha256")];
  for (let count = 0; count < 128; count += 1) {
    own.add(piece);
    nodes.update(piece);
  }
  equal(own.finish(), nodes.digest("hex"));
});
