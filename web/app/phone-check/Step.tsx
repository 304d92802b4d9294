import type { ReactNode } from "react";
import { text } from "../text";
import type { Result } from "./progress";

const words = text.check;

interface Props {
  instruction: string;
  action?: { label: string; run(): void };
  /** The result if the user gives up on the step. */
  onSkip(): void;
  children?: ReactNode;
}

/** A step of the check that waits for the user to do something. */
export function Step({ instruction, action, onSkip, children }: Props): JSX.Element {
  return (
    <>
      <p aria-live="polite">{instruction}</p>
      {children}
      <footer className="sheet-actions">
        <button type="button" className="button" onClick={onSkip}>
          {words.skip}
        </button>
        {action && (
          <button type="button" className="button primary" onClick={action.run}>
            {action.label}
          </button>
        )}
      </footer>
    </>
  );
}

/** A step whose result only the user can see. */
export function Question(props: {
  question: string;
  detail?: string;
  onDone(result: Result): void;
  children?: ReactNode;
}): JSX.Element {
  const { question, detail, onDone, children } = props;
  return (
    <>
      <p aria-live="polite">{question}</p>
      {children}
      <footer className="sheet-actions steps-through">
        <button type="button" className="button" onClick={() => onDone({ verdict: "failed", detail })}>
          {text.form.no}
        </button>
        <button type="button" className="button" onClick={() => onDone({ verdict: "passed", detail })}>
          {text.form.yes}
        </button>
      </footer>
    </>
  );
}
