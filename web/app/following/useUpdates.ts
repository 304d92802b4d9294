import type { Project, ReportUpdate, ReportUpdatePage } from "../../shared/api-types";
import { callProject } from "../feed/posts";
import { isOnline } from "../outbox/schedule";
import { handlesReports } from "../state";
import { useLoaded, useObserved } from "../ui/hooks";

/** A report's updates, oldest first. Undefined until they have loaded, and with no network. */
export function useUpdates(project: Project | undefined, id: string): ReportUpdate[] | undefined {
  const isWanted = useObserved(isOnline) && (handlesReports(project) || project?.is_public);
  const load = async (): Promise<ReportUpdatePage | undefined> =>
    project && isWanted ? callProject(project, "GET", `/reports/${id}/updates`) : undefined;
  return useLoaded(load, isWanted && id).value?.items;
}
