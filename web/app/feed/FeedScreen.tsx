import { useEffect, useRef, useState } from "react";
import type { Project, ReportFeature, TownMarkerFeatureCollection } from "../../shared/api-types";
import { call } from "../account/server";
import * as format from "../format";
import { isOnline } from "../outbox/schedule";
import { stored } from "../state";
import { readRecord } from "../storage/database";
import type { CachedFeed, LocalReport } from "../storage/records";
import { changeReport } from "../storage/reports";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useLoaded, useObserved } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { ExploreSheet } from "./ExploreSheet";
import { usePull } from "./gestures";
import { keepFeed } from "./kept-feed";
import { ListEnd } from "./ListEnd";
import { PostCard } from "./PostCard";
import { amendments, near, useAmended } from "./posts";
import { outOfSeason, Season } from "./Season";
import { ShareButtons } from "./ShareButtons";
import { usePosts } from "./usePosts";
import { useSpot } from "./useSpot";

interface Props {
  project: Project;
  /** Counts taps on its tab while it was already shown. */
  topRequests: number;
  /** It stays in the page under other tabs, so that its reader keeps their place. */
  isHidden?: boolean;
  onPost(): void;
}

export function FeedScreen(props: Props): JSX.Element | null {
  const { slug } = props.project;
  const { value, error } = useLoaded(async () => ({ kept: await readRecord("feeds", slug) }), slug);
  return value || error ? <Feed {...props} kept={value?.kept} /> : null;
}

function Feed({ project, topRequests, isHidden, onPost, kept }: Props & { kept?: CachedFeed }): JSX.Element {
  const where = useSpot(kept?.spot);
  const { spot } = where;
  const online = useObserved(isOnline);
  const scroller = useRef<HTMLDivElement>(null);
  const [isExploring, setExploring] = useState(false);
  const [readAt, setReadAt] = useState(kept?.at ?? 0);

  const list = usePosts(project, where.isSettled ? `/feed?${near(spot)}` : undefined, (posts, isFirst) => {
    keepFeed({ project, posts, spot, at: Date.now() }).catch(() => undefined);
    if (!isFirst) return;
    setReadAt(Date.now());
    amendments.set({});
    scroller.current?.scrollTo(0, 0);
  });
  const isStale = list.error !== undefined && list.isAfresh;
  const posts = useAmended(list.posts ?? (isStale ? (kept?.posts ?? []) : []));
  const town = useLoaded(
    async () => spot && call<TownMarkerFeatureCollection>(undefined, "GET", `/towns?${near(spot)}`),
    near(spot) + online,
  ).value?.features[0]?.properties.name;

  const refresh = (): void => {
    where.locate();
    list.refresh();
  };
  const { pull, handlers } = usePull(refresh);
  const latest = useObserved(stored).reports.find(
    (report) => report.project === project.slug && report.state !== "draft",
  );
  const takesPosts = !outOfSeason(project);
  const posted = latest && isNews(latest) ? latest : undefined;
  useEffect(() => void (posted?.state === "sent" && list.refresh()), [posted?.id, posted?.state]);
  useEffect(() => void (online && isStale && list.refresh()), [online]);
  useEffect(() => void scroller.current?.scrollTo({ top: 0, behavior: "smooth" }), [topRequests]);

  return (
    <div className="feed" data-hidden={isHidden || undefined}>
      <header className="feed-heading">
        <h1>{project.name}</h1>
        <button type="button" className="town" onClick={() => setExploring(true)}>
          <Icon name="pin" />
          <span>{town ? text.feed.around(town) : spot ? text.explore.title : text.feed.anywhere}</span>
        </button>
        <button type="button" className="icon-button" aria-label={text.feed.refresh} onClick={refresh}>
          <Icon name="refresh" />
        </button>
      </header>
      <div ref={scroller} className="feed-posts" aria-busy={list.isLoading} {...handlers}>
        <div className="pull" style={{ height: `${pull * 3.5}rem`, opacity: pull, rotate: `${pull}turn` }}>
          <Icon name="refresh" />
        </div>
        <Season project={project} isInFeed />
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
          <output className="callout">{text.feed.stale(format.moment(readAt))}</output>
        ) : (
          isStale && <Alert message={list.error} />
        )}
        {!list.posts && !list.error && <span className="picture awaited" />}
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
      {isExploring && <ExploreSheet where={where} onClose={() => setExploring(false)} />}
    </div>
  );
}

/** The first post of a place shows its album. Later ones would only repeat it. */
function withEachAlbumOnce(posts: ReportFeature[]): ReportFeature[] {
  const shown = new Set<string | undefined>();
  return posts.map((post) => {
    const isRepeat = shown.has(post.properties.place?.id);
    shown.add(post.properties.place?.id);
    return isRepeat ? { ...post, properties: { ...post.properties, album: undefined } } : post;
  });
}

const isNews = ({ state, wasAnnounced, createdAt }: LocalReport): boolean =>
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
