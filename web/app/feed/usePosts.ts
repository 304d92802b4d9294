import { useEffect, useRef, useState } from "react";
import type { Project, ReportFeature, ReportFeatureCollection } from "../../shared/api-types";
import { messageOf } from "../text/failures";
import { callIn } from "./posts";

interface State {
  /** Undefined until the first page has come. */
  posts?: ReportFeature[];
  cursor?: string | null;
  isLoading: boolean;
  error?: string;
  /** The last attempt was at the first page. */
  isAfresh?: boolean;
}

export interface Posts extends State {
  refresh(): void;
  loadMore(): void;
}

/** A list of posts that grows page by page, and starts again when its path changes. Undefined waits. */
export function usePosts(
  project: Project,
  path: string | undefined,
  onPage?: (all: ReportFeature[], isFirst: boolean) => void,
): Posts {
  const [state, setState] = useState<State>({ isLoading: true });
  const turn = useRef(0);

  const load = async (cursor: string, before: ReportFeature[]): Promise<void> => {
    if (path === undefined) return;
    const own = ++turn.current;
    setState((now) => ({ ...now, isLoading: true, isAfresh: !cursor }));
    try {
      const page = await callIn<ReportFeatureCollection>(project, "GET", `${path}&limit=20&cursor=${cursor}`);
      if (own !== turn.current) return;
      const posts = [...before, ...page.features];
      onPage?.(posts, !cursor);
      setState({ posts, cursor: page.next_cursor, isLoading: false });
    } catch (error) {
      if (own === turn.current) setState((now) => ({ ...now, isLoading: false, error: messageOf(error) }));
    }
  };

  useEffect(() => void load("", []), [project.slug, path]);
  return {
    ...state,
    refresh: () => void load("", []),
    loadMore: () => void (state.cursor && !state.isLoading && load(state.cursor, state.posts ?? [])),
  };
}
