import { type RefObject, useEffect, useRef, useState } from "react";
import { isOnline } from "../outbox/schedule";
import { useObjectURL, useObserved } from "../ui/hooks";
import { loadPicture } from "./feed-cache";
import { readerToken } from "./posts";

/** Whether more than `threshold` of the element's area has been on the screen. */
export function useWasSeen(element: RefObject<Element>, threshold = 0): boolean {
  const [wasSeen, setSeen] = useState(false);
  useEffect(() => {
    const watcher = new IntersectionObserver(
      // A slide that only touches its carousel's edge is not on the screen.
      (entries) => entries.some(({ intersectionRatio }) => intersectionRatio > threshold) && setSeen(true),
      { threshold: threshold + 0.01 },
    );
    if (element.current && !wasSeen) watcher.observe(element.current);
    return () => watcher.disconnect();
  }, [wasSeen]);
  return wasSeen;
}

/** A lazily loaded picture. It loads once it is in view, or at once if `isDue`. */
export function Picture(props: { url: string; alt?: string; isDue?: boolean; load?: typeof loadPicture }): JSX.Element {
  const { url, alt = "", isDue, load = loadPicture } = props;
  const frame = useRef<HTMLSpanElement>(null);
  const [loaded, setLoaded] = useState<{ url: string; picture: Blob }>();
  const isWanted = useWasSeen(frame) || isDue;
  const online = useObserved(isOnline);
  useEffect(() => {
    if (!isWanted || loaded?.url === url) return;
    load(url, readerToken()).then(
      (picture) => setLoaded({ url, picture }),
      () => undefined,
    );
  }, [url, isWanted, online]);
  const source = useObjectURL(loaded?.url === url ? loaded.picture : undefined);
  return (
    <span ref={frame} className="picture">
      {source && <img src={source} alt={alt} />}
    </span>
  );
}
