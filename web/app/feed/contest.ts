// What a contest still allows, by the phone's clock. The server decides about each request.
import type { Project, ReportFeature, User } from "../../shared/api-types";
import { hasFeature } from "../state";

/** Whether entries can no longer be edited. Reviewers can until the result is published. */
export function areEntriesClosed(project: Project | undefined): boolean {
  if (project?.settings.result_at) return true;
  const isReviewer = project?.role === "reviewer" || project?.role === "owner";
  return hasFeature(project, "contest") && !isReviewer && Date.now() >= Date.parse(project?.closes_at ?? "");
}

export function takesVote(project: Project, { properties }: ReportFeature, user: User | undefined): boolean {
  const isOwnEntry = hasFeature(project, "contest") && user !== undefined && properties.author?.id === user.id;
  return !isOwnEntry && !project.settings.result_at;
}
