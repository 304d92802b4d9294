import type { HomeView, Project } from "../../shared/api-types";
import { callProject } from "../feed/posts";
import { handlesReports } from "../state";

/** The box that a project's maps open on when there is no fix. With no network, only one that its owner has set. */
export async function homeViewOf(project: Project | undefined): Promise<number[] | undefined> {
  if (!project || !handlesReports(project)) return undefined;
  const chosen = project.settings.site?.home_view?.split(",").map(Number);
  if (chosen || !navigator.onLine) return chosen;
  const found = await callProject<HomeView>(project, "GET", "/home-view").catch(() => undefined);
  return found?.bbox ?? undefined;
}
