import { useEffect, useState } from "react";
import type { Project } from "../../shared/api-types";
import { markIfExpired } from "../account/server";
import { DocumentList } from "../documents/DocumentList";
import { cacheDocuments } from "../documents/pages";
import { Picture } from "../feed/Picture";
import * as format from "../format";
import { isOnline } from "../outbox/schedule";
import { Thumbnail } from "../photos/Thumbnail";
import { stored } from "../state";
import { readRecord } from "../storage/database";
import { jobCacheRevision } from "../storage/job-caches";
import type { Account } from "../storage/records/account";
import type { JobAlbum } from "../storage/records/jobs";
import type { LocalReport } from "../storage/records/reports";
import { text } from "../text";
import { useLoaded, useObserved } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { Sheet } from "../ui/Sheet";
import { VideoMark } from "../videos/VideoMark";
import { fetchAlbum } from "./albums";
import { isOfJob, isTicked, linesOf } from "./checklist";
import { EarlierPicture } from "./EarlierPicture";
import { type Aim, type EarlierPhoto, keyOf } from "./earlier-photo";
import { fetchJobs } from "./job-list";
import { labelOf } from "./job-numbers";
import { loadJobPicture } from "./job-pictures";
import type { CurrentJob } from "./useCurrentJob";

const words = text.jobs;
const maxOwnPhotos = 24;

interface Props {
  account: Account;
  project: Project;
  number: string;
  current: CurrentJob;
  onAim(aim: Aim): void;
  onClose(): void;
}

/** A job's checklist, documents and recent photos. A line or a photo opens the camera for a shot. */
export function JobSheet({ account, project, number, current, onAim, onClose }: Props): JSX.Element {
  // The sheet stays with its job, even if the phone moves on meanwhile.
  const [opened] = useState({ number, id: current.job?.id });
  const job = current.nearest.find((near) => near.job.id === opened.id)?.job;
  const reports = useObserved(stored).reports.filter((report) => report.project === project.slug);
  const online = useObserved(isOnline);
  const { value: album } = useLoaded(
    () => readRecord("jobAlbums", [account.user.id, job?.id ?? ""]),
    `${job?.id} ${useObserved(jobCacheRevision)}`,
  );
  useEffect(() => {
    if (online && job && !account.isExpired)
      Promise.all([fetchAlbum(account, project.slug, job, true), fetchJobs(account, project.slug)]).catch(
        (error: unknown) => markIfExpired(error, account.token),
      );
  }, [online, job?.id]);
  const documents = job?.documents ?? [];
  useEffect(() => {
    if (online && !account.isExpired)
      cacheDocuments(documents, account.token).catch((error: unknown) => markIfExpired(error, account.token));
  }, [online, documents.map(({ id }) => id).join()]);

  const [enlargedKey, enlarge] = useState<string>();
  const lines = job ? linesOf(job, current.askedAt, reports, project.settings.review?.rejected) : [];
  const photos = photosOf(
    album,
    reports.filter((report) => isOfJob(report, opened.number)),
  );
  const enlarged = photos.find((earlier) => keyOf(earlier) === enlargedKey);
  const facts = [job?.client, job?.address, job?.crew?.name].filter(Boolean).join(" · ");

  return (
    <Sheet title={labelOf(job ?? opened)} onClose={onClose}>
      {facts && <p className="muted">{facts}</p>}
      {!job && <p className="muted">{words.unknown}</p>}
      {lines.length > 0 && (
        <section className="job-section">
          <h2>{words.checklist({ done: lines.filter(isTicked).length, all: lines.length })}</h2>
          <ul className="checklist">
            {lines.map((line) => (
              <li key={line.name} className={isTicked(line) ? "ticked" : undefined}>
                <button type="button" onClick={() => onAim({ job: opened.number, shot: line.name })}>
                  <span>
                    <strong>{line.name}</strong>
                    <small>{words.lines[line.state]}</small>
                  </span>
                  <Icon name="camera" />
                </button>
              </li>
            ))}
          </ul>
        </section>
      )}
      {documents.length > 0 && (
        <section className="job-section">
          <h2>{text.documents.title}</h2>
          <DocumentList documents={documents} areKept />
        </section>
      )}
      <section className="job-section">
        <h2>{words.photos}</h2>
        {photos.length > 0 && <small>{words.photosHelp}</small>}
        <ul className="job-photos">
          {photos.map((earlier) => (
            <li key={keyOf(earlier)}>
              <button type="button" aria-label={captionOf(earlier)} onClick={() => enlarge(keyOf(earlier))}>
                {earlier.own ? (
                  <Thumbnail photo={earlier.own} />
                ) : (
                  <span className="thumbnail">
                    <Picture url={earlier.photo.thumbnailURL} load={loadJobPicture} isDue />
                    <VideoMark video={earlier.photo.video} />
                  </span>
                )}
              </button>
            </li>
          ))}
        </ul>
        {job?.latest && !album
          ? !online && <p className="muted">{words.photosNotHere}</p>
          : photos.length === 0 && <p className="muted">{text.photos.empty}</p>}
      </section>
      {enlarged && (
        <Sheet title={enlarged.title || labelOf(job ?? opened)} onClose={() => enlarge(undefined)}>
          <EarlierPicture earlier={enlarged} alt={captionOf(enlarged)} />
          <small>{captionOf({ ...enlarged, title: "" })}</small>
          {!(enlarged.own ?? enlarged.photo).video && (
            <button
              type="button"
              className="button primary"
              onClick={() => onAim({ job: opened.number, before: enlarged })}
            >
              {words.takeAfter}
            </button>
          )}
        </Sheet>
      )}
    </Sheet>
  );
}

const captionOf = ({ title, at, author }: EarlierPhoto): string =>
  [title, format.moment(at), author].filter(Boolean).join(" · ");

/** The album's photos, after those of the user's that are on their way or have arrived since it was fetched. */
function photosOf(album: JobAlbum | undefined, own: LocalReport[]): EarlierPhoto[] {
  const { reports = [], fetchedAt = 0 } = album ?? {};
  const isMissing = ({ id, state, arrivedAt = -1 }: LocalReport): boolean =>
    (state === "waiting" || arrivedAt >= fetchedAt) && !reports.some((report) => report.id === id);
  const recent = own
    .filter(isMissing)
    .flatMap(({ shot, text, photos }) => photos.map((own) => ({ title: shot ?? text.title, at: own.addedAt, own })));
  return [
    ...recent.slice(0, maxOwnPhotos),
    ...reports.flatMap(({ title, at, author, photos }) => photos.map((photo) => ({ title, at, author, photo }))),
  ];
}
