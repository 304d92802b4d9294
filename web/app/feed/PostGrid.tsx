import type { Project } from "../../shared/api-types";
import { useIsMuted } from "../people/mutes";
import { text } from "../text";
import { ListEnd } from "./ListEnd";
import { Picture } from "./Picture";
import { usePatchedPosts } from "./posts";
import { openSheet } from "./sheet-stack";
import { usePosts } from "./usePosts";

export function PostGrid({ project, query }: { project: Project; query: Record<string, string> }): JSX.Element {
  const list = usePosts(project, `/feed?${new URLSearchParams(query)}`);
  const isMuted = useIsMuted();
  const posts = usePatchedPosts(list.posts ?? []).filter(({ properties }) => !isMuted(properties.author));
  return (
    <>
      <ul className="post-tiles">
        {posts.map(({ id, properties: { title, photos } }) => (
          <li key={id}>
            <button type="button" aria-label={title || text.post.title} onClick={() => openSheet("post", project, id)}>
              {photos[0] && <Picture url={(photos[0].public_copy ?? photos[0]).thumbnail_url} />}
            </button>
          </li>
        ))}
      </ul>
      <ListEnd list={list} />
    </>
  );
}
