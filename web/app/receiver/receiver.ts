import { Observable } from "../observable";
import { changeSetting, readSetting } from "../storage/database";
import type { KnownReceiver } from "../storage/records";
import { ask, loadRules } from "../wasm/rules";
import { chooseLink, type Link, rememberedLink } from "./links";

/** In the keys of the capture record, but for the first five. */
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
  /** Undefined while none is paired. */
  known?: KnownReceiver;
  /** What it is doing. Only `fixed` feeds the camera, the map and paths. */
  stage: "unreachable" | "connecting" | "silent" | "garbled" | "searching" | "fixed";
  /** By constellation. Undefined if it does not list its satellites. */
  heard?: Record<string, number>;
  fix?: ReceiverFix;
}

export const receiver = new Observable<ReceiverState>({ stage: "unreachable" });

/** Milliseconds. A receiver speaks every second. */
const patience = 3500;
let disconnect: (() => void) | undefined;

export async function pairReceiver(kind: KnownReceiver["kind"], baudRate: number): Promise<void> {
  const link = await chooseLink(kind, baudRate);
  if (!link) return;
  await loadRules();
  await follow(link, { isOnTrial: true });
  await changeSetting("receiver", () => link.known);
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
  const [link] = await Promise.all([rememberedLink(known), loadRules()]);
  if (link) await follow(link, { isOnTrial: false });
}

/** Keeps connecting until the next call. One that is on trial is given up if the first attempt fails. */
async function follow(link: Link, { isOnTrial }: { isOnTrial: boolean }): Promise<void> {
  disconnect?.();
  const { known } = link;
  let [isOpen, isConnecting, isWanted] = [false, false, true];
  let [last, sentences] = [{ bytes: -Infinity, sentence: -Infinity, fix: -Infinity }, 0];
  let news: Pick<ReceiverState, "heard" | "fix"> = {};

  const publish = (): void => {
    const isRecent = (moment: number): boolean => performance.now() - moment < patience;
    const speaking = isRecent(last.fix)
      ? "fixed"
      : isRecent(last.sentence)
        ? "searching"
        : isRecent(last.bytes)
          ? "garbled"
          : "silent";
    const stage = isOpen ? speaking : isConnecting && isOnTrial ? "connecting" : "unreachable";
    if (isWanted)
      receiver.set({ known, stage, ...(stage === "fixed" ? news : stage === "searching" && { heard: news.heard }) });
  };
  const onBytes = (bytes: Uint8Array): void => {
    const now = performance.now();
    const read = ask<{ fixes: ReceiverFix[]; sentences: number; heard: Record<string, number> | null }>(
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
    ask("receiver_read", { restarts: true });
    try {
      await link.open(onBytes, () => {
        isOpen = false;
        publish();
      });
      [isOpen, isOnTrial] = [true, false];
      if (!isWanted) link.close();
    } finally {
      isConnecting = false;
    }
  };

  const timers = [setInterval(publish, 1000), setInterval(() => connect().catch(() => undefined), 3000)];
  disconnect = () => {
    isWanted = false;
    timers.forEach(clearInterval);
    link.close();
  };
  const first = connect();
  publish();
  await first.catch((error: unknown) => {
    if (!isOnTrial) return;
    disconnect?.();
    receiver.set({ stage: "unreachable" });
    throw error;
  });
}
