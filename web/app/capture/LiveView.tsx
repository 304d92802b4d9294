import { type RefObject, useEffect, useState } from "react";
import { startCamera, useCamera } from "../sensors/camera";
import { text } from "../text";

interface Props {
  video: RefObject<HTMLVideoElement>;
  /** Tells whether the view shows moving frames, without which no picture can be taken. */
  onMoving(isMoving: boolean): void;
}

/** The camera's live view, or why there is none. The camera runs for as long as this is shown. */
export function LiveView({ video, onMoving }: Props): JSX.Element {
  const source = useCamera();
  // An iPhone that is saving power may play a video only after a tap.
  const [isHeldBack, setHeldBack] = useState(false);
  const play = (): void =>
    void video.current?.play().then(
      () => setHeldBack(false),
      ({ name }: Error) => setHeldBack(name === "NotAllowedError"),
    );
  useEffect(() => {
    onMoving(false);
    if (video.current) video.current.srcObject = source.kind === "live" ? source.stream : null;
    if (source.kind === "live") play();
  }, [source]);
  // iOS pauses a video that it has covered, and would leave its last frame showing.
  const resume = (): void => {
    onMoving(false);
    play();
  };
  return (
    <>
      <video
        ref={video}
        aria-label={text.camera.view}
        muted
        playsInline
        onPlaying={() => onMoving(true)}
        onPause={resume}
      />
      {source.kind === "paused" || (source.kind === "live" && isHeldBack) ? (
        <div className="camera-error">
          <button type="button" className="button primary" onClick={source.kind === "live" ? play : startCamera}>
            {text.camera.start}
          </button>
        </div>
      ) : (
        source.kind !== "live" && (
          <div className="camera-error">
            <p>{text.camera.trouble[source.kind]}</p>
            {source.kind !== "starting" && (
              <button type="button" className="button" onClick={startCamera}>
                {text.tryAgain}
              </button>
            )}
          </div>
        )
      )}
    </>
  );
}
