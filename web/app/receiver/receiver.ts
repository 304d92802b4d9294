import { Observable } from "../observable";
import { changeSetting, readSetting } from "../storage/database";
import type { KnownReceiver } from "../storage/records/account";
import { callRule, loadRules } from "../wasm/rules";
import { type Connection, chooseConnection, rememberedConnection } from "./connections";

/** A receiver's fix. The keys after `time` are copied into the capture record as they are. */
export interface ReceiverFix {
  latitude: number;
  longitude: number;
  accuracy: number;
  altitude: number | null;
  time: number;
  quality: string | null;
  satellites_used: number | null;
  hdop: number | null;
  satellites_heard?: Record<string, number>;
}

interface ReceiverState {
  /** The paired receiver, if there is one. */
  known?: KnownReceiver;
  /** The connection's state. Only `fixed` feeds the camera, the map and paths. */
  stage: "unreachable" | "connecting" | "silent" | "garbled" | "searching" | "fixed";
  /** The number of satellites received, by constellation. Undefined if the receiver does not list them. */
  heard?: Record<string, number>;
  fix?: ReceiverFix;
}

export const receiver = new Observable<ReceiverState>({ stage: "unreachable" });

/** How long a receiver may be silent before its data is stale. It normally sends every second. */
const silenceMilliseconds = 3500;
let disconnect: (() => void) | undefined;

export async function pairReceiver(kind: KnownReceiver["kind"], baudRate: number): Promise<void> {
  const connection = await chooseConnection(kind, baudRate);
  if (!connection) return;
  await loadRules();
  await follow(connection, { isPairing: true });
  await changeSetting("receiver", () => connection.known);
}

export async function forgetReceiver(): Promise<void> {
  disconnect?.();
  receiver.set({ stage: "unreachable" });
  await changeSetting("receiver", () => undefined);
}

export async function reconnectReceiver(): Promise<void> {
  const known = await readSetting("receiver");
  if (!known) return;
  receiver.set({ known, stage: "unreachable" });
  const [connection] = await Promise.all([rememberedConnection(known), loadRules()]);
  if (connection) await follow(connection, { isPairing: false });
}

/** Connects, and keeps reconnecting until the next call. While pairing, it gives up if the first attempt fails. */
async function follow(connection: Connection, { isPairing }: { isPairing: boolean }): Promise<void> {
  disconnect?.();
  const { known } = connection;
  let [isOpen, isConnecting, isWanted] = [false, false, true];
  let [last, sentences] = [{ bytes: -Infinity, sentence: -Infinity, fix: -Infinity }, 0];
  let news: Pick<ReceiverState, "heard" | "fix"> = {};

  const publish = (): void => {
    const isRecent = (moment: number): boolean => performance.now() - moment < silenceMilliseconds;
    const speaking = isRecent(last.fix)
      ? "fixed"
      : isRecent(last.sentence)
        ? "searching"
        : isRecent(last.bytes)
          ? "garbled"
          : "silent";
    const stage = isOpen ? speaking : isConnecting && isPairing ? "connecting" : "unreachable";
    if (isWanted)
      receiver.set({ known, stage, ...(stage === "fixed" ? news : stage === "searching" && { heard: news.heard }) });
  };
  const onBytes = (bytes: Uint8Array): void => {
    const now = performance.now();
    const read = callRule<{ fixes: ReceiverFix[]; sentences: number; heard: Record<string, number> | null }>(
      "receiver_read",
      {
        bytes: Array.from(bytes),
        now: new Date().toISOString(),
      },
    );
    const [fix, heard] = [read.fixes.pop(), read.heard ?? undefined];
    last = { bytes: now, sentence: read.sentences > sentences ? now : last.sentence, fix: fix ? now : last.fix };
    [sentences, news] = [read.sentences, { heard, fix: fix ? { ...fix, satellites_heard: heard } : news.fix }];
    if (fix) publish();
  };
  const connect = async (): Promise<void> => {
    if (isOpen || isConnecting) return;
    [isConnecting, sentences] = [true, 0];
    callRule("receiver_read", { restarts: true });
    try {
      await connection.open(onBytes, () => {
        isOpen = false;
        publish();
      });
      [isOpen, isPairing] = [true, false];
      if (!isWanted) connection.close();
    } finally {
      isConnecting = false;
    }
  };

  const timers = [setInterval(publish, 1000), setInterval(() => connect().catch(() => undefined), 3000)];
  disconnect = () => {
    isWanted = false;
    timers.forEach(clearInterval);
    connection.close();
  };
  const first = connect();
  publish();
  await first.catch((error: unknown) => {
    if (!isPairing) return;
    disconnect?.();
    receiver.set({ stage: "unreachable" });
    throw error;
  });
}
