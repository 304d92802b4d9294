import type { Profile, Project } from "../../shared/api-types";
import { Picture } from "../feed/Picture";
import { PostGrid } from "../feed/PostGrid";
import { callProject } from "../feed/posts";
import { requireAccount } from "../feed/sheet-stack";
import * as format from "../format";
import { stored } from "../state";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useLoaded, useObserved } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { MuteButton } from "./MuteButton";
import { loadMutes, useIsMuted } from "./mutes";

export function Avatar({ profile: { picture_url, user } }: { profile: Profile }): JSX.Element {
  return (
    <span className="avatar portrait">
      {picture_url ? <Picture url={picture_url} /> : [...user.name][0]?.toUpperCase()}
    </span>
  );
}

export function PersonSheet({ project, id, onClose }: { project: Project; id: string; onClose(): void }): JSX.Element {
  const { value: profile, error } = useLoaded(
    () => callProject<Profile>(project, "GET", `/people/${encodeURIComponent(id)}`),
    id,
  );
  const user = useObserved(stored).account?.user;
  const mutes = useLoaded(loadMutes, user?.id);
  const isMuted = useIsMuted()(profile?.user);
  return (
    <Sheet title={profile?.display_name || id} onClose={onClose}>
      <Alert message={error} />
      {profile && (
        <div className="inline person">
          <Avatar profile={profile} />
          <div>
            <small>{text.profile.since({ name: profile.user.name, day: format.day(profile.joined_at) })}</small>
            <p className="prose">{profile.bio}</p>
          </div>
        </div>
      )}
      {profile && mutes.value && profile.user.id !== user?.id && (
        <MuteButton person={profile.user} mayChange={() => requireAccount(project)} />
      )}
      {isMuted ? (
        <output className="muted">{text.mute.muted({ name: id })}</output>
      ) : (
        <PostGrid project={project} query={{ author: id }} />
      )}
    </Sheet>
  );
}
