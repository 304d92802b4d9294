// The WebAssembly module with all of TrigpointCore's rules but those of core.wasm.
import { instantiate } from "../../shared/instantiate";
import { exchange, type MessageExports } from "./message";

/** Sources/TrigpointBridge says what each takes and answers. */
type Rule =
  | "form_purpose"
  | "form_open"
  | "form_check"
  | "task_state"
  | "target_way"
  | "path_step"
  | "path_shape"
  | "path_file"
  | "receiver_read"
  | "sky"
  | "look_names";
type Exports = MessageExports &
  Record<Rule, () => number> & { look_apply(index: number, start: number, size: number): void };

let loading: Promise<void> | undefined;
let module: Exports;

/** `ask` needs it to have resolved. After a failure it tries again. */
export function loadRules(): Promise<void> {
  loading ??= instantiate<Exports>("rules").then(
    (exports) => {
      module = exports;
    },
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

export const ask = <Answer>(rule: Rule, request: object): Answer => exchange(module, request, module[rule]);

/** Changes the pixels in place, exactly as the server will. */
export function applyLook(look: string, { data }: ImageData): void {
  const index = ask<string[]>("look_names", {}).indexOf(look);
  const start = module.message_reserve(data.length);
  new Uint8Array(module.memory.buffer).set(data, start);
  module.look_apply(index, start, data.length);
  data.set(new Uint8Array(module.memory.buffer, start, data.length));
}
