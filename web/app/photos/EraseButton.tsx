import type { Project } from "../../shared/api-types";
import { call } from "../account/server";
import { purgeReports } from "../purge";
import { can } from "../state";
import type { Account } from "../storage/records/account";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt } from "../ui/hooks";

interface Props {
  /** The id of one of the user's own reports. */
  id: string;
  account: Account;
  project: Project | undefined;
  onErased?(): void;
}

export function EraseButton({ id, account, project, onErased }: Props): JSX.Element | null {
  const { isBusy, error, attempt } = useAttempt();
  if (!project || !can(project, "erase_reports")) return null;
  const erase = async (): Promise<void> => {
    // Only what is in the bin can be erased.
    for (const list of ["reports", "bin"])
      await call(account.token, "DELETE", `/projects/${project.slug}/${list}/${id}`);
    await purgeReports([id]);
    onErased?.();
  };
  return (
    <>
      <button
        type="button"
        className="button danger"
        disabled={isBusy}
        onClick={() => confirm(text.report.confirmErase) && attempt(erase)}
      >
        {text.report.erase}
      </button>
      <Alert message={error} />
    </>
  );
}
