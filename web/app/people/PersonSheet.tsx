import type { Profile, Project } from "../../shared/api-types";
import { Picture } from "../feed/Picture";
import { PostGrid } from "../feed/PostGrid";
import { callProject } from "../feed/posts";
import * as format from "../format";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useLoaded } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";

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
      <PostGrid project={project} query={{ author: id }} />
    </Sheet>
  );
}
