import { useEffect, useRef } from "react";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import type { Posts } from "./usePosts";

/** Loads the next page as it comes near the screen, and offers a button for when that fails. */
export function ListEnd({ list }: { list: Posts }): JSX.Element {
  const mark = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    const watcher = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && list.loadMore(),
    );
    if (mark.current && !list.error) watcher.observe(mark.current);
    return () => watcher.disconnect();
  }, [list.cursor, list.isLoading]);
  return (
    <div className="list-end">
      <span ref={mark} />
      <Alert message={list.error} />
      {list.cursor && (
        <button type="button" className="button" disabled={list.isLoading} onClick={list.loadMore}>
          {text.feed.more}
        </button>
      )}
    </div>
  );
}
