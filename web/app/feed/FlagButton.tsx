import type { Project } from "../../shared/api-types";
import { hasFeature } from "../state";
import { text } from "../text";
import { MessageButton } from "../ui/MessageButton";
import { callProject } from "./posts";

export function FlagButton({
  project,
  post,
  comment,
}: {
  project: Project;
  post: string;
  comment?: string;
}): JSX.Element | null {
  if (!project.is_public && !hasFeature(project, "flags")) return null;
  return (
    <MessageButton
      labels={{
        open: comment ? text.post.flag : hasFeature(project, "feed") ? text.post.flagPost : text.post.flagReport,
        field: text.post.flagReason,
        send: text.post.flag,
        sent: text.post.flagged,
      }}
      onSend={(reason) => callProject(project, "POST", `/reports/${post}/flags`, { comment, reason })}
    />
  );
}
