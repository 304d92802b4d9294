import { useState } from "react";
import { Alert } from "./Alert";
import { useAttempt } from "./hooks";
import { Sheet } from "./Sheet";

interface Props {
  labels: Record<"open" | "field" | "send" | "sent", string>;
  onSend(message: string): Promise<unknown>;
}

/** A button that opens a sheet for one message, and is replaced by a confirmation once that is sent. */
export function MessageButton({ labels, onSend }: Props): JSX.Element {
  const [stage, setStage] = useState<"closed" | "open" | "sent">("closed");
  const [message, setMessage] = useState("");
  const { isBusy, error, attempt } = useAttempt();
  if (stage === "sent") return <output className="muted">{labels.sent}</output>;
  return (
    <>
      <button type="button" className="button quiet" onClick={() => setStage("open")}>
        {labels.open}
      </button>
      {stage === "open" && (
        <Sheet title={labels.open} onClose={() => setStage("closed")}>
          <label className="field">
            <strong>{labels.field}</strong>
            <textarea value={message} onChange={({ target }) => setMessage(target.value)} />
          </label>
          <Alert message={error} />
          <button
            type="button"
            className="button primary"
            disabled={isBusy}
            onClick={() => attempt(() => onSend(message).then(() => setStage("sent")))}
          >
            {labels.send}
          </button>
        </Sheet>
      )}
    </>
  );
}
