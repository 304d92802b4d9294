import { useId, useState } from "react";
import { lacksConsent } from "../consent/consents";
import { positionOf } from "../core";
import { useFormModel } from "../forms/useFormModel";
import { ConsentSheet } from "../later/screens";
import { sendSoon } from "../outbox/schedule";
import { Audience } from "../photos/Audience";
import { useSimilarReports } from "../report-map/useCachedReports";
import { hasFeature } from "../state";
import { isStill } from "../storage/attachments";
import type { Account } from "../storage/records/account";
import type { LocalReport } from "../storage/records/reports";
import { text } from "../text";
import { contentsOf } from "../text/phrases";

interface Props {
  draft: LocalReport;
  /** All drafts of the batch, including `draft`. */
  drafts: LocalReport[];
  account: Account;
  isDisabled: boolean;
  onOpen(): void;
  onQueued(): void;
}

/** Sends the draft with the values shown above the button, or opens it if the user needs to check something. */
export function SendButton({ draft, drafts, account, isDisabled, onOpen, onQueued }: Props): JSX.Element {
  const { formModel, hasFailed } = useFormModel(draft, account);
  const similar = useSimilarReports(draft, account);
  const [summaryID, audienceID] = [useId(), useId()];
  const project = account.projects.find(({ slug }) => slug === draft.project);
  const started = formModel?.start(draft.text) ?? draft.text;
  const summary = formModel?.summary(started) ?? [];
  const [isAsking, setAsking] = useState(false);

  const photos = drafts.flatMap((member) => member.photos);

  const queue = async (): Promise<void> => {
    await formModel?.queue(draft, started);
    sendSoon();
    onQueued();
  };
  const send = async (): Promise<void> => {
    if (!formModel?.check(started).isAccepted) return onOpen();
    const wantsPin = !positionOf(draft) && formModel.project?.settings.capture.allows_manual_position;
    const needsConfirmation = formModel.hasUnconfirmedValues(started) && !formModel.isSameOccasionAsLast(draft);
    if (!draft.wasOpened && (wantsPin || needsConfirmation || similar?.length)) return onOpen();
    if (lacksConsent(project, account)) return setAsking(true);
    await queue();
  };

  return (
    <>
      {summary.length === 0 && !draft.wasOpened && hasFeature(formModel?.project, "map") && (
        <button type="button" className="chip-button" onClick={onOpen}>
          {text.around.details}
        </button>
      )}
      {summary.length > 0 && (
        <button type="button" className="value-summary" onClick={onOpen}>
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
      <Audience id={audienceID} {...{ account, project, drafts }} privateTitles={formModel?.privateTitles(started)} />
      <button
        type="button"
        className="button primary send"
        aria-describedby={summary.length > 0 ? `${summaryID} ${audienceID}` : audienceID}
        disabled={isDisabled || !(formModel || hasFailed) || !similar}
        onClick={send}
      >
        {photos.every(isStill)
          ? text.camera.send({ count: photos.length })
          : text.video.send({ contents: contentsOf(photos) })}
      </button>
      {isAsking && project && (
        <ConsentSheet {...{ account, project }} onSend={queue} onClose={() => setAsking(false)} />
      )}
    </>
  );
}
