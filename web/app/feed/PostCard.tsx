import { useEffect, useRef } from "react";
import type { Project, Reactions, ReportFeature } from "../../shared/api-types";
import * as format from "../format";
import { hasFeature, stored } from "../state";
import { text } from "../text";
import { distanceLabel, withheldLabel } from "../text/phrases";
import { Alert } from "../ui/Alert";
import { useAttempt, useObserved } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { Carousel } from "./Carousel";
import { takesVote } from "./contest";
import { useWasSeen } from "./Picture";
import { callProject, patchPost } from "./posts";
import { openSheet, requireAccount } from "./sheet-stack";
import { countView } from "./views";

export function PostCard({
  project,
  post,
  isOpen,
}: {
  project: Project;
  post: ReportFeature;
  isOpen?: boolean;
}): JSX.Element {
  const { title, description, author, place, town, distance_m, created_at, reactions, withheld } = post.properties;
  const card = useRef<HTMLElement>(null);
  const wasSeen = useWasSeen(card, 0.5);
  useEffect(() => void (wasSeen && countView(project, post.id)), [wasSeen]);
  const { isBusy, error, attempt } = useAttempt();
  const open = (): void => void (isOpen || openSheet("post", project, post.id));

  const vote = (value: number): void => {
    if (isBusy || !requireAccount(project, () => vote(value))) return;
    const body = { value: reactions?.own_vote === value ? 0 : value };
    attempt(async () =>
      patchPost(post.id, { reactions: await callProject<Reactions>(project, "PUT", `/reports/${post.id}/vote`, body) }),
    );
  };
  const { up_votes = 0, down_votes = 0, comment_count = 0 } = reactions ?? {};
  const user = useObserved(stored).account?.user;
  const showsVotes = hasFeature(project, "votes") && !withheld;
  const votes = up_votes + down_votes;
  const details = [
    !place && town?.name,
    typeof distance_m === "number" && distanceLabel(distance_m),
    format.ago(created_at),
  ];

  return (
    <article ref={card} className="post">
      <Carousel {...{ project, post, isOpen }} />
      {title && <h2>{title}</h2>}
      <p className="byline">
        {author && (
          <button type="button" onClick={() => openSheet("person", project, author.name)}>
            {author.name}
          </button>
        )}
        {place && (
          <button type="button" onClick={() => openSheet("place", project, place.id)}>
            {place.name}
          </button>
        )}
        <span>{details.filter(Boolean).join(" · ")}</span>
      </p>
      {description && <p className={isOpen ? "prose" : "excerpt"}>{description}</p>}
      {withheld && <p className="callout">{withheldLabel(post.properties)}</p>}
      {post.properties.awaits_release && <small>{text.around.awaitsRelease}</small>}
      <footer>
        {showsVotes && takesVote(project, post, user) && (
          <>
            <button
              type="button"
              aria-label={text.post.up}
              aria-pressed={reactions?.own_vote === 1}
              onClick={() => vote(1)}
            >
              <Icon name="voteUp" />
            </button>
            <button
              type="button"
              aria-label={text.post.down}
              aria-pressed={reactions?.own_vote === -1}
              onClick={() => vote(-1)}
            >
              <Icon name="voteDown" />
            </button>
          </>
        )}
        {showsVotes && votes > 0 && (
          <small className="liking">
            {text.post.liked({ share: format.share(up_votes / votes), count: votes })}
            <span style={{ backgroundSize: `${(100 * up_votes) / votes}%` }} />
          </small>
        )}
        {post.geometry && (
          <button
            type="button"
            className="to-map"
            aria-label={text.post.onMap}
            onClick={() => openSheet("position", project, post.id, post)}
          >
            <Icon name="map" />
          </button>
        )}
        {hasFeature(project, "comments") && (
          <button
            type="button"
            className="comment-count"
            aria-label={text.post.comments({ count: comment_count })}
            onClick={open}
          >
            <Icon name="comment" />
            {format.count(comment_count)}
          </button>
        )}
      </footer>
      <Alert message={error} />
    </article>
  );
}
