import type { Project } from "../../shared/api-types";
import * as format from "../format";
import { text } from "../text";
import { withheldLabel } from "../text/phrases";
import { ListEnd } from "./ListEnd";
import { Picture } from "./Picture";
import { patchPost, usePatchedPosts } from "./posts";
import { openSheet } from "./sheet-stack";
import { usePosts } from "./usePosts";

export function OwnPosts({ project }: { project: Project }): JSX.Element {
  const list = usePosts(project, "/own-posts?", (all, isFirst) => {
    if (isFirst) for (const { id, properties } of all) patchPost(id, { reactions: properties.reactions });
  });
  const posts = usePatchedPosts(list.posts ?? []);
  return (
    <>
      {list.posts && posts.length === 0 && <p className="empty muted">{text.post.noneOfMine}</p>}
      <ul className="report-list">
        {posts.map(({ id, properties: { title, photos, reactions, withheld, removal_reason, created_at } }) => (
          <li key={id}>
            <button type="button" onClick={() => openSheet("post", project, id)}>
              <span className="thumbnail">
                {photos[0] && <Picture url={(photos[0].public_copy ?? photos[0]).thumbnail_url} />}
              </span>
              <span>
                <strong>{title}</strong>
                <small>{withheld ? withheldLabel({ withheld, removal_reason }) : format.ago(created_at)}</small>
                {reactions && (
                  <small>
                    {text.post.tally({
                      views: text.post.views({ count: reactions.view_count }),
                      up: reactions.up_votes,
                      down: reactions.down_votes,
                      comments: text.post.comments({ count: reactions.comment_count }),
                    })}
                  </small>
                )}
              </span>
            </button>
          </li>
        ))}
      </ul>
      <ListEnd list={list} />
    </>
  );
}
