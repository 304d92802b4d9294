import { valueIn } from "../../shared/field-values";
import * as format from "../format";
import { isApproved, isRejected, reopen } from "../outbox/outcomes";
import { nameOf } from "../people/names";
import type { Account } from "../storage/records/account";
import type { LocalReport } from "../storage/records/reports";
import { text } from "../text";
import { statusName } from "../text/presets";
import { Alert } from "../ui/Alert";
import { useAttempt } from "../ui/hooks";

/** A sent report's status, and what a reviewer last said about it. */
export function ReviewStatus({ report, account }: { report: LocalReport; account: Account }): JSX.Element | null {
  if (!report.outcome) return null;
  const { status, review } = report.outcome;
  const tone = isRejected(report, account) ? "rejected" : isApproved(report, account) ? "approved" : "open";
  return (
    <>
      <span className={`verdict verdict-${tone}`}>{statusName(status)}</span>
      {review && (
        <span className={`review review-${tone}`}>
          {review.text && <span className="prose">{review.text}</span>}
          <small>
            {decision(review.action, review.reviewer ? nameOf(review.reviewer) : undefined)} ·{" "}
            {format.moment(Date.parse(review.at))}
          </small>
        </span>
      )}
    </>
  );
}

/** Asks for another review. It is disabled while an edit is unsent, so that reviewers see the corrected report. */
export function ReopenButton(props: { report: LocalReport; account: Account; hasUnsentEdit: boolean }): JSX.Element {
  const { isBusy, error, attempt } = useAttempt();
  return (
    <>
      <button
        type="button"
        className="button"
        disabled={isBusy || props.hasUnsentEdit}
        onClick={() => attempt(() => reopen(props.report, props.account))}
      >
        {text.outcome.reopen}
      </button>
      <Alert message={error} />
    </>
  );
}

function decision(key: string, name: string | undefined): string {
  const action = valueIn(text.outcome.actions, key) ?? key;
  return name ? text.outcome.by({ action, name }) : action;
}
