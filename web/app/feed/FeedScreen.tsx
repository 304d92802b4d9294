import { useEffect, useRef, useState } from "react";
import type { Project, ReportFeature, TownMarkerFeatureCollection } from "../../shared/api-types";
import { call } from "../account/server";
import * as format from "../format";
import { isOnline } from "../outbox/schedule";
import { muteRevision, useIsMuted } from "../people/mutes";
import { stored } from "../state";
import { readRecord } from "../storage/database";
import type { CachedFeed } from "../storage/records/caches";
import type { LocalReport } from "../storage/records/reports";
import { changeReport } from "../storage/reports";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useLoaded, useObserved } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { CampaignDates, outsideCampaignNotice } from "./CampaignDates";
import { ContestNote } from "./ContestNote";
import { ExploreSheet } from "./ExploreSheet";
import { cacheFeed } from "./feed-cache";
import { usePull } from "./gestures";
import { ListEnd } from "./ListEnd";
import { PostCard } from "./PostCard";
import { positionQuery, postPatches, usePatchedPosts } from "./posts";
import { ShareButtons } from "./ShareButtons";
import { useFeedLocation } from "./useFeedLocation";
import { usePosts } from "./usePosts";

interface Props {
  project: Project;
  /** Counts taps on the Feed tab while it is open. Each one scrolls to the top. */
  topRequests: number;
  /** True while another tab is open. The feed stays mounted, to keep its scroll position. */
  isHidden?: boolean;
  onPost(): void;
}

export function FeedScreen(props: Props): JSX.Element | null {
  const { slug } = props.project;
  const { value, error } = useLoaded(async () => ({ cached: await readRecord("feeds", slug) }), slug);
  return value || error ? <Feed {...props} cached={value?.cached} /> : null;
}

function Feed({ project, topRequests, isHidden, onPost, cached }: Props & { cached?: CachedFeed }): JSX.Element {
  const where = useFeedLocation(cached?.spot);
  const { spot } = where;
  const online = useObserved(isOnline);
  const scroller = useRef<HTMLDivElement>(null);
  const [isExploring, setExploring] = useState(false);
  const [readAt, setReadAt] = useState(cached?.at ?? 0);

  const list = usePosts(project, where.isSettled ? `/feed?${positionQuery(spot)}` : undefined, (posts, isFirst) => {
    cacheFeed({ project, posts, spot, at: Date.now() }).catch(() => undefined);
    if (!isFirst) return;
    setReadAt(Date.now());
    postPatches.set({});
    scroller.current?.scrollTo(0, 0);
  });
  const isStale = list.error !== undefined && list.isFirstPage;
  const [isMuted, muteChanges] = [useIsMuted(), useObserved(muteRevision)];
  const posts = usePatchedPosts(list.posts ?? (isStale ? (cached?.posts ?? []) : [])).filter(
    ({ properties }) => !isMuted(properties.author),
  );
  const town = useLoaded(
    async () => spot && call<TownMarkerFeatureCollection>(undefined, "GET", `/towns?${positionQuery(spot)}`),
    positionQuery(spot) + online,
  ).value?.features[0]?.properties.name;

  const refresh = (): void => {
    where.locate();
    list.refresh();
  };
  const { pull, handlers } = usePull(refresh);
  const latest = useObserved(stored).reports.find(
    (report) => report.project === project.slug && report.state !== "draft",
  );
  const takesPosts = !outsideCampaignNotice(project);
  const posted = latest && isJustPosted(latest) ? latest : undefined;
  useEffect(() => void (posted?.state === "sent" && list.refresh()), [posted?.id, posted?.state]);
  useEffect(() => void (muteChanges > 0 && list.refresh()), [muteChanges]);
  useEffect(() => void (online && isStale && list.refresh()), [online]);
  useEffect(() => void scroller.current?.scrollTo({ top: 0, behavior: "smooth" }), [topRequests]);

  return (
    <div className="feed" data-hidden={isHidden || undefined}>
      <header className="feed-heading">
        <h1>{project.name}</h1>
        <button type="button" className="town" onClick={() => setExploring(true)}>
          <Icon name="pin" />
          <span>{town ? text.feed.around({ town }) : spot ? text.explore.title : text.feed.anywhere}</span>
        </button>
        <button type="button" className="icon-button" aria-label={text.feed.refresh} onClick={refresh}>
          <Icon name="refresh" />
        </button>
      </header>
      <div ref={scroller} className="feed-posts" aria-busy={list.isLoading} {...handlers}>
        <div className="pull" style={{ height: `${pull * 3.5}rem`, opacity: pull, rotate: `${pull}turn` }}>
          <Icon name="refresh" />
        </div>
        {!project.settings.result_at && <CampaignDates project={project} isInFeed />}
        <ContestNote project={project} />
        {posted && <Posted project={project} report={posted} />}
        {where.isDenied && !spot && (
          <p className="notice callout">
            <span>{text.feed.denied}</span>
            <button type="button" className="button" onClick={() => setExploring(true)}>
              {text.feed.chooseTown}
            </button>
          </p>
        )}
        {(isStale || !online) && posts.length > 0 ? (
          <output className="callout">{text.feed.stale({ when: format.moment(readAt) })}</output>
        ) : (
          isStale && <Alert message={list.error} />
        )}
        {!list.posts && !list.error && <span className="picture loading" />}
        {list.posts?.length === 0 && (
          <div className="empty">
            <h2>{text.feed.empty}</h2>
            <p className="muted prose">{project.description || (takesPosts && text.feed.emptyAdvice)}</p>
            {takesPosts && (
              <button type="button" className="button primary" onClick={onPost}>
                {text.feed.post}
              </button>
            )}
          </div>
        )}
        {withEachAlbumOnce(posts).map((post) => (
          <PostCard key={post.id} {...{ project, post }} />
        ))}
        {!isStale && <ListEnd list={list} />}
        {list.cursor === null && posts.length > 0 && <small className="feed-end">{text.feed.end}</small>}
      </div>
      {isExploring && <ExploreSheet {...{ project, where }} onClose={() => setExploring(false)} />}
    </div>
  );
}

/** Removes the album from all but the first post of each place. */
function withEachAlbumOnce(posts: ReportFeature[]): ReportFeature[] {
  const shown = new Set<string | undefined>();
  return posts.map((post) => {
    const isRepeat = shown.has(post.properties.place?.id);
    shown.add(post.properties.place?.id);
    return isRepeat ? { ...post, properties: { ...post.properties, album: undefined } } : post;
  });
}

const isJustPosted = ({ state, wasAnnounced, createdAt }: LocalReport): boolean =>
  state !== "refused" && !wasAnnounced && Date.now() - createdAt < 3600_000;

function Posted({ project, report }: { project: Project; report: LocalReport }): JSX.Element {
  const stage =
    report.state !== "sent"
      ? "waiting"
      : report.outcome?.withheld || report.outcome?.awaits_release
        ? "pending"
        : "posted";
  const dismiss = (): unknown => changeReport(report.id, (sent) => Object.assign(sent, { wasAnnounced: true }));
  return (
    <section className="posted callout">
      <output>{text.feed[stage]}</output>
      <button type="button" className="icon-button" aria-label={text.close} onClick={dismiss}>
        <Icon name="close" />
      </button>
      {stage === "posted" && <ShareButtons project={project} post={report.id} title={report.text.title} />}
    </section>
  );
}
