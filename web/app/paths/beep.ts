let audio: AudioContext | undefined;

/** Enables sound. Call it from a tap, because browsers allow sound only after one. */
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
