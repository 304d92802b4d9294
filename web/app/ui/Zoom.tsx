import { type KeyboardEvent, type ReactNode, type TouchEvent, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { pinchOf } from "../feed/gestures";
import { text } from "../text";
import { useObjectURL } from "./hooks";

/** How many times larger the picture is than when it fits the screen. */
const [tapScale, maxScale, step] = [3, 6, 1.5];

interface Props {
  picture?: Blob;
  alt: string;
  /** The name of the area that scrolls. */
  label: string;
  firstScale: number;
  /** More buttons. */
  children?: ReactNode;
}

/** A picture in a sheet of the class `photo-zoom`. It pans by scrolling, so that fingers and arrow keys both work. */
export function Zoom({ picture, alt, label, firstScale, children }: Props): JSX.Element {
  const source = useObjectURL(picture);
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
    <>
      <section
        ref={frame}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard can scroll only what has the focus.
        tabIndex={0}
        aria-label={label}
        onClick={({ clientX: x, clientY: y }) => zoom(scale > 1 ? 1 : tapScale, { x, y })}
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
            alt={alt}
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
        {children}
      </div>
    </>
  );
}
