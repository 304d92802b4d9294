import { useId } from "react";
import { useSimilar } from "../around/useCopy";
import { positionOf } from "../core";
import { useFiling } from "../forms/useFiling";
import { sendSoon } from "../outbox/schedule";
import { Audience } from "../photos/Audience";
import { has } from "../state";
import type { Account, LocalReport } from "../storage/records";
import { text } from "../text";

interface Props {
  draft: LocalReport;
  /** With the others of its batch. */
  drafts: LocalReport[];
  account: Account;
  photoCount: number;
  isDisabled: boolean;
  onOpen(): void;
  onQueued(): void;
}

/** Sends the draft under the values shown above it, or opens the draft if it needs a look. */
export function SendButton({ draft, drafts, account, photoCount, isDisabled, onOpen, onQueued }: Props): JSX.Element {
  const { filing, hasFailed } = useFiling(draft, account);
  const similar = useSimilar(draft, account);
  const [summaryID, audienceID] = [useId(), useId()];
  const project = account.projects.find(({ slug }) => slug === draft.project);
  const started = filing?.start(draft.text) ?? draft.text;
  const summary = filing?.summary(started) ?? [];

  const send = async (): Promise<void> => {
    if (!filing?.check(started).isAccepted) return onOpen();
    const wantsPin = !positionOf(draft) && filing.project?.settings.capture.allows_manual_position;
    const isDoubtful = filing.assumes(started) && !filing.followsLast(draft);
    if (!draft.wasOpened && (wantsPin || isDoubtful || similar?.length)) return onOpen();
    await filing.queue(draft, started);
    sendSoon();
    onQueued();
  };

  return (
    <>
      {summary.length === 0 && !draft.wasOpened && has(filing?.project, "map") && (
        <button type="button" className="chip-button" onClick={onOpen}>
          {text.around.details}
        </button>
      )}
      {summary.length > 0 && (
        <button type="button" className="filed-under" onClick={onOpen}>
          <span id={summaryID}>
            {summary.map(([title, value]) => (
              <span key={title}>
                {title} <strong>{value}</strong>{" "}
              </span>
            ))}
          </span>
          <span>{text.camera.change}</span>
        </button>
      )}
      <Audience id={audienceID} {...{ account, project, drafts }} privateTitles={filing?.privateTitles(started)} />
      <button
        type="button"
        className="button primary send"
        aria-describedby={summary.length > 0 ? `${summaryID} ${audienceID}` : audienceID}
        disabled={isDisabled || !(filing || hasFailed) || !similar}
        onClick={send}
      >
        {text.camera.send(photoCount)}
      </button>
    </>
  );
}
