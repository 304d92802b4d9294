/** Loads one of the modules that scripts/build-core-wasm makes, and gives its exports. */
export async function instantiate<Exports>(name: "core" | "rules"): Promise<Exports> {
  const random_get = (start: number, length: number): number => {
    crypto.getRandomValues(new Uint8Array((instance.exports.memory as WebAssembly.Memory).buffer, start, length));
    return 0;
  };
  const imports = { wasi_snapshot_preview1: { random_get } };
  const { instance } = await WebAssembly.instantiateStreaming(fetch(`/app/${name}.wasm`), imports);
  return instance.exports as unknown as Exports;
}
