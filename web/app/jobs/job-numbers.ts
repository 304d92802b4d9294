// Names, compares and finds jobs by the number that reports carry.
import type { SiteJob } from "../../shared/api-types";
import { fold, search } from "../../shared/choice-search";
import { asTyped, type FieldValue, valueIn } from "../../shared/field-values";

/** The key of the field that holds a job's number. */
export const jobField = "job_number";

export const numberIn = (fields: Record<string, FieldValue>): string => asTyped(valueIn(fields, jobField)).trim();

export const isSameNumber = (one: string, other: string): boolean => fold(one.trim()) === fold(other.trim());

export function jobNumbered(number: string, jobs: SiteJob[]): SiteJob | undefined {
  const wanted = fold(number.trim());
  return jobs.find((job) => job.number === number) ?? jobs.find((job) => fold(job.number) === wanted);
}

export const labelOf = ({ number, name }: { number: string; name?: string }): string =>
  [number, name].filter(Boolean).join(" ");

/** The jobs with every word of the query: the one with that number, those whose number begins so, then the others. */
export function searchJobs(jobs: SiteJob[], query: string): SiteJob[] {
  const byWords = new Map(jobs.map((job) => [[job.number, job.name, job.client, job.address].join("\n"), job]));
  const found = search([...byWords.keys()], query).flatMap((words) => byWords.get(words) ?? []);
  const exact = jobNumbered(query, found);
  return exact ? [exact, ...found.filter((job) => job !== exact)] : found;
}
