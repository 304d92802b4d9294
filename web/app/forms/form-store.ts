// Stores the form versions that the phone needs: each project's current one, and those that its reports use.

import { RequestError } from "../../shared/api";
import type { Project, ProjectForms } from "../../shared/api-types";
import { call } from "../account/server";
import { putRecord, readRecord, write } from "../storage/database";
import { storedFormKeys } from "../storage/forms";
import type { Account } from "../storage/records/account";
import type { LocalReport } from "../storage/records/reports";
import { allReports } from "../storage/reports";
import { settled } from "../storage/requests";

/** A cache of the versions that have been read. A version never changes, and can hold long lists. */
const inMemory = new Map<string, ProjectForms>();

async function storedVersions(project: Project): Promise<number[]> {
  return (await storedFormKeys()).filter(([projectID]) => projectID === project.id).map(([, version]) => version);
}

/** Reads the given version of a project's forms, or the newest stored one. */
export async function readForms(project: Project, version?: number): Promise<ProjectForms | undefined> {
  const wanted = version ?? Math.max(0, ...(await storedVersions(project)));
  const key = `${project.id} ${wanted}`;
  const forms = inMemory.get(key) ?? (await readRecord("forms", [project.id, wanted]));
  if (forms && !inMemory.has(key)) inMemory.set(key, forms);
  return forms && inMemory.get(key);
}

function neededVersions({ slug, form_version }: Project, reports: LocalReport[]): number[] {
  const named = reports.filter(({ project }) => project === slug).map(({ text }) => text.form_version);
  return [...new Set([form_version, ...named])].flatMap((version) => version ?? []);
}

/** Fetches the versions that are missing, the chosen project's first, and drops those that nothing needs. */
export async function fetchForms({ token, projects, chosen }: Account): Promise<void> {
  const reports = await allReports();
  for (const project of [...projects].sort((a, b) => Number(b.slug === chosen) - Number(a.slug === chosen))) {
    const [stored, needed] = [await storedVersions(project), neededVersions(project, reports)];
    try {
      for (const version of needed.filter((version) => !stored.includes(version))) {
        const forms = await call<ProjectForms>(token, "GET", `/projects/${project.slug}/forms?version=${version}`);
        if (forms.version === version) await putRecord("forms", { ...forms, projectID: project.id });
      }
    } catch (error) {
      if (error instanceof RequestError && error.status === 404) continue;
      throw error;
    }
    if (stored.some((version) => !needed.includes(version))) await dropUnneeded(project, stored);
  }
}

/** Deletes unused versions. It checks inside the transaction, because a draft may have just started to use one. */
function dropUnneeded(project: Project, stored: number[]): Promise<void> {
  return write(async ({ forms, reports }) => {
    const needed = neededVersions(project, await settled(reports.getAll()));
    for (const version of stored) if (!needed.includes(version)) forms.delete([project.id, version]);
  });
}
