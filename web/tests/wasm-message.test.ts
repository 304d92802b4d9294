import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { exchange } from "../app/wasm/message";

test("a value survives encoding and decoding, although the module's memory grows", () => {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const message_reserve = (): number => memory.grow(2) * 65_536;
  const value = { text: "\ufeffé𝒥", list: [1e-7, true, false, null, []], long: "x".repeat(70_000) };
  deepEqual(
    exchange({ memory, message_reserve }, value, () => 65_536),
    value,
  );
});
