import { useEffect, useState } from "react";
import { stored } from "../state";
import type { Account } from "../storage/records/account";
import type { LocalReport } from "../storage/records/reports";
import { useObserved } from "../ui/hooks";
import { FormModel } from "./form-model";

/** Loads a report's `FormModel`, and again when its project or its forms change. */
export function useFormModel(
  report: LocalReport,
  account: Account,
): { formModel?: FormModel; hasFailed?: boolean; retry(): void } {
  const [state, setState] = useState<{ formModel?: FormModel; hasFailed?: boolean }>({});
  const [attempt, setAttempt] = useState(0);
  const project = account.projects.find(({ slug }) => slug === report.project);
  const version = (report.correction ?? report.text).form_version;
  // Compared as text, because every write makes a new but equal report and account.
  const dependency = JSON.stringify([report.id, version, project, useObserved(stored).formVersions, attempt]);

  useEffect(() => {
    let isWanted = true;
    FormModel.of(report, account).then(
      (formModel) => isWanted && setState({ formModel }),
      () => isWanted && setState({ hasFailed: true }),
    );
    return () => {
      isWanted = false;
    };
  }, [dependency]);
  return { ...state, retry: () => setAttempt(attempt + 1) };
}
