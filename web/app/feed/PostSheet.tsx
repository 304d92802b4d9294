import { useState } from "react";
import type { Photo, Project, ReportFeature } from "../../shared/api-types";
import { valueIn } from "../../shared/field-values";
import { Reference } from "../following/Reference";
import { Updates } from "../following/Updates";
import { useUpdates } from "../following/useUpdates";
import { MuteButton } from "../people/MuteButton";
import { useIsMuted } from "../people/mutes";
import { SentPhotoEditor } from "../photo-editor/SentPhotoEditor";
import { EraseButton } from "../photos/EraseButton";
import { openedReport } from "../photos/opened-report";
import { keepOnPhone, localCopy } from "../photos/own-reports";
import { purgeReports } from "../purge";
import { hasFeature, mayDelete, stored } from "../state";
import { text } from "../text";
import { editPhotoLabel } from "../text/phrases";
import { Alert } from "../ui/Alert";
import { useAttempt, useLoaded, useObserved } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { Comments } from "./Comments";
import { ResultLink } from "./ContestNote";
import { areEntriesClosed } from "./contest";
import { FlagButton } from "./FlagButton";

import { PostCard } from "./PostCard";
import { callProject, patchPost, usePatchedPosts } from "./posts";
import { ShareButtons } from "./ShareButtons";

export function PostSheet({ project, id, onClose }: { project: Project; id: string; onClose(): void }): JSX.Element {
  const { account } = useObserved(stored);
  const user = account?.user;
  const path = `/reports/${id}`;
  const load = async (): Promise<ReportFeature> => {
    const fresh = await callProject<ReportFeature>(project, "GET", path);
    const { reactions, photos, title, description } = fresh.properties;
    patchPost(id, { reactions, photos, title, description });
    return fresh;
  };
  const { value, error, reload } = useLoaded(load, user?.id);
  const [post] = usePatchedPosts(value ? [value] : []);
  const [edited, setEdited] = useState<Photo>();
  const change = useAttempt();
  const isOwn = user !== undefined && post?.properties.author?.id === user.id;
  const isChangeable = isOwn && !post?.properties.locked;
  const isClosed = areEntriesClosed(project);
  const updates = useUpdates(project, id);
  const muted = useIsMuted()(post?.properties.author) && post?.properties.author;
  const isDeletable = isChangeable && mayDelete(project, post?.properties ?? {});

  const leave = (): void => {
    onClose();
    patchPost(id, null);
  };
  const remove = async (): Promise<void> => {
    await callProject(project, "DELETE", path);
    await purgeReports([id]);
    leave();
  };

  const edit = async (): Promise<void> => {
    if (!value || !account) return;
    if (!stored.get().reports.some((report) => report.id === id))
      await keepOnPhone(localCopy(value, account, project), value, account);
    onClose();
    openedReport.set(id);
  };

  return (
    <Sheet title={text.post.title} onClose={onClose}>
      <Alert message={error ?? change.error} />
      {muted && (
        <>
          <p className="muted">{text.mute.muted({ name: muted.name })}</p>
          <MuteButton person={muted} />
        </>
      )}
      {post && !muted && (
        <>
          <PostCard {...{ project, post }} isOpen />
          {project.settings.result_at && <ResultLink project={project} />}
          <Reference reference={post.properties.reference} address={post.properties.address} />
          <Updates {...{ updates, isOwn }} />
          {post.properties.licence && <small>{valueIn(text.licence.names, post.properties.licence)}</small>}
          {!post.properties.withheld && <ShareButtons project={project} post={id} title={post.properties.title} />}
          {isOwn && !isChangeable && <p className="callout">{text.report.locked}</p>}
          {isChangeable && isClosed && <p className="callout">{text.contest.closed}</p>}
          <div className="actions">
            {isChangeable && !isClosed && post.properties.photos.length > 0 && (
              <button type="button" className="button" onClick={() => change.attempt(edit)}>
                {text.post.edit}
              </button>
            )}
            {isChangeable &&
              !isClosed &&
              post.properties.photos.map((photo, index, all) => (
                <button key={photo.id} type="button" className="button" onClick={() => setEdited(photo)}>
                  {editPhotoLabel(index + 1, all.length)}
                </button>
              ))}
            {isDeletable && (
              <button
                type="button"
                className="button danger"
                onClick={() => confirm(text.post.confirmDelete) && change.attempt(remove)}
              >
                {text.post.delete}
              </button>
            )}
            {isDeletable && account && <EraseButton {...{ id, account, project }} onErased={leave} />}
            {!isOwn && <FlagButton project={project} post={id} />}
          </div>
          {hasFeature(project, "comments") && <Comments {...{ project, post }} onChange={reload} />}
        </>
      )}
      {edited && (
        <SentPhotoEditor project={project} photo={edited} onSaved={reload} onClose={() => setEdited(undefined)} />
      )}
    </Sheet>
  );
}
