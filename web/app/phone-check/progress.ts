// What the phone's check has found so far. It is kept across the restart that tests starting offline.

export const checks = [
  "portrait",
  "landscape",
  "compass",
  "position",
  "storage",
  "signing",
  "saving",
  "push",
  "offline",
] as const;
export type Check = (typeof checks)[number];

export interface Result {
  verdict: "passed" | "failed" | "skipped";
  /** What was measured, in English for a bug report. It must never hold a position, a direction or a name. */
  detail?: string;
}

export type Results = Partial<Record<Check, Result>>;

/** The props of the screen for one check. */
export interface StepProps {
  onDone(result: Result): void;
}

const key = "phone-check";
const lifetimeMilliseconds = 3600_000;

export function keepForRestart(results: Results): void {
  localStorage.setItem(key, JSON.stringify({ results, at: Date.now() }));
}

/** The results from before the restart, if this start is the one that was asked for. */
export function resultsBeforeRestart(): Results | undefined {
  const kept: { results: Results; at: number } | null = JSON.parse(localStorage.getItem(key) ?? "null");
  return kept && Date.now() - kept.at < lifetimeMilliseconds ? kept.results : undefined;
}

export const isCheckUnderWay = (): boolean => resultsBeforeRestart() !== undefined;

export const forgetRestart = (): void => localStorage.removeItem(key);
