// Loads and calls rules.wasm, which has all of Core's rules that are not in core.wasm.
import { instantiate } from "../../shared/instantiate";
import { exchange, type MessageExports } from "./message";

/** The module's functions. The Swift module `TrigpointBridge` documents their arguments and results. */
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

/** Loads the module, which `callRule` needs. After a failure, the next call tries again. */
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

export const callRule = <Answer>(rule: Rule, request: object): Answer => exchange(module, request, module[rule]);

/** Applies a look to the pixels in place, exactly as the server will. */
export function applyLook(look: string, { data }: ImageData): void {
  const index = callRule<string[]>("look_names", {}).indexOf(look);
  const start = module.message_reserve(data.length);
  new Uint8Array(module.memory.buffer).set(data, start);
  module.look_apply(index, start, data.length);
  data.set(new Uint8Array(module.memory.buffer, start, data.length));
}
