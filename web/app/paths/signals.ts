let audio: AudioContext | undefined;

/** Browsers allow sound only once the user has tapped something, so call this from a tap. */
export function allowSound(): void {
  audio ??= new AudioContext();
  void audio.resume();
}

export function beep(): void {
  allowSound();
  if (audio?.state !== "running") return;
  const [tone, volume] = [new OscillatorNode(audio, { frequency: 880 }), new GainNode(audio, { gain: 0.2 })];
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.05);
}

/** A browser gives no position while the screen is off. Returns a function that lets it sleep again. */
export function keepAwake(): () => void {
  let lock: Promise<{ release(): Promise<void> } | undefined> | undefined;
  // The browser takes the lock away whenever the app is put away.
  const request = (): void => {
    if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => undefined);
  };
  request();
  document.addEventListener("visibilitychange", request);
  return () => {
    document.removeEventListener("visibilitychange", request);
    void lock?.then((held) => held?.release());
  };
}
