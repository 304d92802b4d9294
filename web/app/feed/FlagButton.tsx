import type { Project } from "../../shared/api-types";
import { has } from "../state";
import { text } from "../text";
import { MessageButton } from "../ui/MessageButton";
import { callIn } from "./posts";
import { canAct } from "./trail";

export function FlagButton({
  project,
  post,
  comment,
}: {
  project: Project;
  post: string;
  comment?: string;
}): JSX.Element | null {
  if (!has(project, "flags")) return null;
  return (
    <MessageButton
      labels={{
        open: comment ? text.post.flag : has(project, "feed") ? text.post.flagPost : text.post.flagReport,
        field: text.post.flagReason,
        send: text.post.flag,
        sent: text.post.flagged,
      }}
      mayOpen={() => canAct(project)}
      onSend={(reason) => callIn(project, "POST", `/reports/${post}/flags`, { comment, reason })}
    />
  );
}
