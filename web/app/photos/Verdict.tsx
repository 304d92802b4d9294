import * as format from "../format";
import { isApproved, isRejected } from "../outbox/outcomes";
import type { Account, LocalReport } from "../storage/records";
import { text } from "../text";

/** A sent report's status, and what a reviewer last said about it. */
export function Verdict({ report, account }: { report: LocalReport; account: Account }): JSX.Element | null {
  if (!report.outcome) return null;
  const { status, review } = report.outcome;
  const tone = isRejected(report, account) ? "rejected" : isApproved(report, account) ? "approved" : "open";
  return (
    <>
      <span className={`verdict verdict-${tone}`}>{text.outcome.status(status)}</span>
      {review && (
        <span className={`review review-${tone}`}>
          {review.text && <span className="prose">{review.text}</span>}
          <small>
            {text.outcome.by(text.outcome.actions[review.action] ?? review.action, review.reviewer?.name)} ·{" "}
            {format.moment(Date.parse(review.at))}
          </small>
        </span>
      )}
    </>
  );
}
