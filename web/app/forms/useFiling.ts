import { useEffect, useState } from "react";
import { stored } from "../state";
import type { Account, LocalReport } from "../storage/records";
import { useObserved } from "../ui/hooks";
import { Filing } from "./filing";

/** Loads a report's `Filing`, and again when its project or its forms change. */
export function useFiling(
  report: LocalReport,
  account: Account,
): { filing?: Filing; hasFailed?: boolean; retry(): void } {
  const [state, setState] = useState<{ filing?: Filing; hasFailed?: boolean }>({});
  const [attempt, setAttempt] = useState(0);
  const project = account.projects.find(({ slug }) => slug === report.project);
  const version = (report.correction ?? report.text).form_version;
  // Compared as text, because every write makes a new but equal report and account.
  const cause = JSON.stringify([report.id, version, project, useObserved(stored).formStock, attempt]);

  useEffect(() => {
    let isWanted = true;
    Filing.of(report, account).then(
      (filing) => isWanted && setState({ filing }),
      () => isWanted && setState({ hasFailed: true }),
    );
    return () => {
      isWanted = false;
    };
  }, [cause]);
  return { ...state, retry: () => setAttempt(attempt + 1) };
}
