// Encodes and decodes messages in the format of `Message` in the Swift module `TrigpointBridge`.

export interface MessageExports {
  memory: WebAssembly.Memory;
  message_reserve(size: number): number;
}

const tag = { null: 0, false: 1, true: 2, number: 3, text: 4, list: 5, object: 6 };
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Writes a JSON value to the module's buffer, calls `respond`, and reads the answer at the address that it returns. */
export function exchange<Answer>(module: MessageExports, request: unknown, respond: () => number): Answer {
  const bytes: number[] = [];
  write(request, bytes);
  // Each call can grow the memory, which replaces its buffer.
  const start = module.message_reserve(bytes.length);
  new Uint8Array(module.memory.buffer).set(bytes, start);
  const answer = respond();
  return read(module.memory.buffer, answer) as Answer;
}

function write(value: unknown, bytes: number[]): void {
  const begin = (kind: number, count: number): unknown =>
    bytes.push(kind, count & 255, (count >> 8) & 255, (count >> 16) & 255, count >>> 24);
  if (typeof value === "boolean") bytes.push(value ? tag.true : tag.false);
  else if (typeof value === "number") {
    const number = new DataView(new ArrayBuffer(8));
    number.setFloat64(0, value, true);
    bytes.push(tag.number, ...new Uint8Array(number.buffer));
  } else if (typeof value === "string") {
    const text = encoder.encode(value);
    begin(tag.text, text.length);
    for (const byte of text) bytes.push(byte);
  } else if (Array.isArray(value)) {
    begin(tag.list, value.length);
    for (const item of value) write(item, bytes);
  } else if (typeof value === "object" && value) {
    const entries = Object.entries(value);
    begin(tag.object, entries.length);
    for (const part of entries.flat()) write(part, bytes);
  } else bytes.push(tag.null);
}

function read(memory: ArrayBuffer, start: number): unknown {
  const view = new DataView(memory);
  let offset = start;
  const take = (size: number): number => {
    offset += size;
    return offset - size;
  };
  const count = (): number => view.getUint32(take(4), true);
  const next = (): unknown => {
    const kind = view.getUint8(take(1));
    if (kind === tag.false || kind === tag.true) return kind === tag.true;
    if (kind === tag.number) return view.getFloat64(take(8), true);
    if (kind === tag.list) return Array.from({ length: count() }, next);
    if (kind === tag.object) return Object.fromEntries(Array.from({ length: count() }, () => [next(), next()]));
    if (kind !== tag.text) return null;
    const length = count();
    return decoder.decode(new Uint8Array(memory, take(length), length));
  };
  return next();
}
