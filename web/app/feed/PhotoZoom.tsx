import { type KeyboardEvent, type TouchEvent, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useLoaded, useObjectURL } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { loadPicture } from "./feed-cache";
import { pinchOf } from "./gestures";
import { readerToken } from "./posts";

/** How many times larger the photo is than when it fits the screen. */
const [firstScale, maxScale, step] = [2, 6, 1.5];

interface Props {
  title: string;
  url: string;
  /** A smaller picture, which the phone may have with no network. */
  fallback: string;
  onClose(): void;
}

/** An enlarged photo. It pans by scrolling, so that fingers and arrow keys both work. */
export function PhotoZoom({ title, url, fallback, onClose }: Props): JSX.Element {
  const { value, error } = useLoaded(
    () => loadPicture(url, readerToken()).catch(() => loadPicture(fallback, readerToken())),
    url,
  );
  const source = useObjectURL(value);
  const [frame, image] = [useRef<HTMLElement>(null), useRef<HTMLImageElement>(null)];
  const [scale, setScale] = useState(1);
  const [ratio, setRatio] = useState(1);
  const pinch = useRef<{ span: number; scale: number }>();

  /** Keeps what is at a point of the screen in its place. By default that is the middle. */
  const zoom = (wanted: number, point?: { x: number; y: number }): void => {
    if (!frame.current || !image.current) return;
    const [box, before] = [frame.current.getBoundingClientRect(), image.current.getBoundingClientRect()];
    const { x, y } = point ?? { x: box.left + box.width / 2, y: box.top + box.height / 2 };
    flushSync(() => setScale(Math.min(Math.max(wanted, 1), maxScale)));
    const after = image.current.getBoundingClientRect();
    frame.current.scrollBy(
      after.left + ((x - before.left) / before.width) * after.width - x,
      after.top + ((y - before.top) / before.height) * after.height - y,
    );
  };
  const start = ({ naturalWidth, naturalHeight }: HTMLImageElement): void => {
    flushSync(() => setRatio(naturalWidth / naturalHeight));
    zoom(firstScale);
    frame.current?.focus();
  };
  const follow = (event: TouchEvent): void => {
    const fingers = pinchOf(event);
    pinch.current = fingers && (pinch.current ?? { span: fingers.span, scale });
    if (fingers && pinch.current) zoom((pinch.current.scale * fingers.span) / pinch.current.span, fingers);
  };
  const press = ({ key, ctrlKey, metaKey }: KeyboardEvent): void => {
    if (!ctrlKey && !metaKey && ["+", "=", "-"].includes(key)) zoom(key === "-" ? scale / step : scale * step);
  };

  return (
    <Sheet title={title} className="photo-zoom" onClose={onClose}>
      <Alert message={error} />
      <section
        ref={frame}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard can scroll only what has the focus.
        tabIndex={0}
        aria-label={text.zoom.photo}
        onClick={({ clientX: x, clientY: y }) => zoom(scale > 1 ? 1 : firstScale * step, { x, y })}
        onKeyDown={press}
        onTouchStart={follow}
        onTouchMove={follow}
        onTouchEnd={follow}
        onTouchCancel={follow}
      >
        {source && (
          <img
            ref={image}
            src={source}
            alt={title}
            style={{ width: `calc(${scale} * min(100%, ${ratio} * var(--frame-height)))` }}
            onLoad={({ currentTarget }) => start(currentTarget)}
          />
        )}
      </section>
      <div className="actions">
        <button type="button" className="button" onClick={() => zoom(scale / step)}>
          {text.zoom.out}
        </button>
        <button type="button" className="button" onClick={() => zoom(scale * step)}>
          {text.zoom.in}
        </button>
      </div>
    </Sheet>
  );
}
