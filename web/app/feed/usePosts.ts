import { useEffect, useRef, useState } from "react";
import type { Project, ReportFeature, ReportFeatureCollection } from "../../shared/api-types";
import { messageOf } from "../text/failures";
import { callProject } from "./posts";

interface State {
  /** The posts so far, or undefined until the first page has loaded. */
  posts?: ReportFeature[];
  cursor?: string | null;
  isLoading: boolean;
  error?: string;
  /** True if the last request was for the first page. */
  isFirstPage?: boolean;
}

export interface Posts extends State {
  refresh(): void;
  loadMore(): void;
}

/** Loads posts page by page, and starts again when `path` changes. It loads nothing while `path` is undefined. */
export function usePosts(
  project: Pick<Project, "slug">,
  path: string | undefined,
  onPage?: (all: ReportFeature[], isFirst: boolean) => void,
  pageSize = 20,
): Posts {
  const [state, setState] = useState<State>({ isLoading: true });
  const generation = useRef(0);

  const load = async (cursor: string, before: ReportFeature[]): Promise<void> => {
    if (path === undefined) return;
    const own = ++generation.current;
    setState((now) => ({ ...now, isLoading: true, isFirstPage: !cursor }));
    try {
      const page = await callProject<ReportFeatureCollection>(
        project,
        "GET",
        `${path}&limit=${pageSize}&cursor=${cursor}`,
      );
      if (own !== generation.current) return;
      const posts = [...before, ...page.features];
      onPage?.(posts, !cursor);
      setState({ posts, cursor: page.next_cursor, isLoading: false });
    } catch (error) {
      if (own === generation.current) setState((now) => ({ ...now, isLoading: false, error: messageOf(error) }));
    }
  };

  useEffect(() => void load("", []), [project.slug, path]);
  return {
    ...state,
    refresh: () => void load("", []),
    loadMore: () => void (state.cursor && !state.isLoading && load(state.cursor, state.posts ?? [])),
  };
}
