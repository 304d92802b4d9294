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
