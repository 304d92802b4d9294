import { gate, type Wait } from "../core";
import { Observable } from "../observable";
import { holdCamera } from "../sensors/camera";
import { attitude } from "../sensors/compass";
import { readNow } from "../sensors/position";
import { autoSendDrafts } from "./auto-send";
import { type Shot, type ShotTarget, storeShot } from "./store-shot";
import { takePicture } from "./take-picture";

type ShutterState =
  | { kind: "idle" | "exposing" | "saving" | "failed" }
  | { kind: "recording"; startedAt: number }
  | { kind: "counting"; secondsLeft: number }
  | { kind: "rejected"; reason: Wait };

export const shutter = new Observable<ShutterState>({ kind: "idle" });

export const isBusy = ({ kind }: ShutterState): boolean =>
  ["counting", "exposing", "recording", "saving"].includes(kind);

/** Runs Core's countdown. Resolves to whether the capture rules allow a photo, or the start of a video, now. */
export async function countDown(video: HTMLVideoElement): Promise<boolean> {
  if (isBusy(shutter.get())) return false;
  gate.press();
  for (let step = gate.countdown(); step !== 0; step = gate.countdown()) {
    if (typeof step === "string") return finish({ kind: "rejected", reason: step });
    shutter.set({ kind: "counting", secondsLeft: step });
    await new Promise((resolve) => setTimeout(resolve, 100));
    if (document.hidden || !video.isConnected) return finish({ kind: "idle" });
  }
  return true;
}

export const readSensors = (): Shot["sensors"] => ({ ...readNow(), ...attitude.get() });

export const fileNameAt = (time: Date, ending: string): string =>
  `${time.toISOString().replace(/[-:]|\..*/g, "")}Z.${ending}`;

/** Counts down, takes the picture and stores it. Resolves to whether there is a new photo. */
export async function shoot(video: HTMLVideoElement, shotTarget: ShotTarget): Promise<boolean> {
  if (!(await countDown(video))) return false;
  // Read the sensors first: the phone may have moved by the time that the camera delivers.
  const [time, sensors] = [new Date(), readSensors()];
  shutter.set({ kind: "exposing" });
  // Keep the camera on until it has delivered, even if the app is put away meanwhile.
  const release = holdCamera();
  const picture = await takePicture(video).catch(() => undefined);
  release();
  if (!picture) return finish({ kind: "failed" });
  const { file, deliveredAt } = picture;
  const name = fileNameAt(time, file.type === "image/png" ? "png" : "jpg");
  const isKept = await storeShot({ file, name, time, sensors, ...shotTarget }, deliveredAt);
  shutter.set({ kind: "idle" });
  void autoSendDrafts();
  return isKept;
}

function finish(state: ShutterState): false {
  shutter.set(state);
  setTimeout(() => shutter.get() === state && shutter.set({ kind: "idle" }), 4000);
  return false;
}
