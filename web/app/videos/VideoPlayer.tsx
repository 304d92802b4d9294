import { useState } from "react";
import { isOnline } from "../outbox/schedule";
import { text } from "../text";
import { useObserved } from "../ui/hooks";

interface Props {
  /** The addresses to try, in order. */
  sources: string[];
  poster?: string;
  label: string;
  isOnPhone?: boolean;
}

/** Plays a video by range requests, which the server allows by the sign-in's cookie. That starts at a tap. */
export function VideoPlayer({ sources, poster, label, isOnPhone }: Props): JSX.Element {
  const isReachable = useObserved(isOnline) || isOnPhone;
  const [round, setRound] = useState(0);
  // An element that has run out of sources never tries again, so each attempt gets a new one.
  const attempt = `${sources} ${isReachable} ${round}`;
  const [failed, setFailed] = useState<string>();
  return (
    <>
      {/* biome-ignore lint/a11y/useMediaCaption: users' own videos have none. */}
      <video
        key={attempt}
        className="player"
        controls
        playsInline
        preload={isOnPhone ? "metadata" : "none"}
        poster={poster}
        aria-label={label}
        onError={({ target, currentTarget }) =>
          (target === currentTarget || target === currentTarget.lastChild) && setFailed(attempt)
        }
      >
        {sources.map((url) => (
          <source key={url} src={url} />
        ))}
      </video>
      {!isReachable && <small>{text.video.needsNetwork}</small>}
      {isReachable && failed === attempt && (
        <p className="notice alert" role="alert">
          <span>{text.video.cannotPlay}</span>
          <button type="button" className="button" onClick={() => setRound(round + 1)}>
            {text.tryAgain}
          </button>
        </p>
      )}
    </>
  );
}
