import { useEffect, useState } from "react";
import { shutter } from "../capture/shutter";
import * as format from "../format";
import { limit } from "../limits";
import { text } from "../text";
import { useObserved } from "../ui/hooks";
import { recordingNote } from "./recorder";

/** The running time of a recording, and why the last one stopped by itself. */
export function RecordingStatus(): JSX.Element {
  const [state, note] = [useObserved(shutter), useObserved(recordingNote)];
  return (
    <>
      {note && <output className="guidance light-fair">{text.video.notes[note]}</output>}
      {state.kind === "recording" && <Timer startedAt={state.startedAt} />}
      {state.kind === "saving" && <output className="guidance light-good">{text.video.saving}</output>}
    </>
  );
}

function Timer({ startedAt }: { startedAt: number }): JSX.Element {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const ticker = setInterval(() => setSeconds(Math.floor((performance.now() - startedAt) / 1000)), 250);
    return () => clearInterval(ticker);
  }, [startedAt]);
  return (
    <span role="timer" className="guidance light-bad video-timer">
      {format.duration(seconds)} / {format.duration(limit("maxVideoSeconds"))}
    </span>
  );
}
