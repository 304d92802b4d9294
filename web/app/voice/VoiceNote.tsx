import { useEffect, useState } from "react";
import { request } from "../../shared/api";
import { authorisation } from "../account/server";
import { saveFiles } from "../files/save-files";
import * as format from "../format";
import { limit } from "../limits";
import { sendSoon } from "../outbox/schedule";
import { keepAwake, wakeLock } from "../sensors/wake-lock";
import type { Account } from "../storage/records/account";
import type { LocalReport, LocalVoiceNote } from "../storage/records/reports";
import { changeReport } from "../storage/reports";
import { dropRecording, readRecording } from "../storage/voice-notes";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt, useObjectURL, useObserved } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import type { Recorder } from "./recorder";

/** Records, plays and deletes a report's voice note. */
export function VoiceNote(props: { report: LocalReport; account: Account; recorder: Recorder }): JSX.Element {
  const { report, account, recorder } = props;
  const state = useObserved(recorder.state);
  const [local, sent] = [report.voiceNote, report.outcome?.voice_note];
  const seconds = local?.seconds ?? sent?.duration_s;

  return (
    <section className="field voice-note">
      <strong>
        {text.voice.title}
        {state.kind !== "recording" && seconds !== undefined && (
          <span className="muted"> · {format.duration(Math.round(seconds))}</span>
        )}
      </strong>
      {state.kind === "recording" ? (
        <Live startedAt={state.startedAt} onStop={recorder.stop} />
      ) : local ? (
        <Unsent report={report} note={local} />
      ) : sent ? (
        <Sent url={sent.url} account={account} />
      ) : (
        <button
          type="button"
          className="button"
          disabled={state.kind === "starting"}
          onClick={() => recorder.start(report.id)}
        >
          <Icon name="microphone" />
          {text.voice.record}
        </button>
      )}
      <Alert message={state.kind === "failed" ? text.voice.trouble[state.trouble] : undefined} />
    </section>
  );
}

function Live({ startedAt, onStop }: { startedAt: number; onStop(): void }): JSX.Element {
  const [now, setNow] = useState(startedAt);
  const lock = useObserved(wakeLock);
  useEffect(() => {
    const ticker = setInterval(() => setNow(performance.now()), 250);
    // A screen that dims and locks would end the recording.
    const letSleep = keepAwake();
    return () => {
      clearInterval(ticker);
      letSleep();
    };
  }, []);
  return (
    <>
      <div className="recording">
        <span role="timer">
          {text.voice.recording} <strong>{format.duration((now - startedAt) / 1000)}</strong>
        </span>
        {/* biome-ignore lint/a11y/noAutofocus: it replaces the button that had the focus. */}
        <button type="button" className="button" autoFocus onClick={onStop}>
          {text.voice.stop}
        </button>
      </div>
      <small>{text.voice.limit({ minutes: limit("maxVoiceSeconds") / 60 })}</small>
      {(lock === "needsTap" || lock === "refused") && <small>{text.screenLock.refused}</small>}
    </>
  );
}

function Unsent({ report, note }: { report: LocalReport; note: LocalVoiceNote }): JSX.Element {
  const [file, setFile] = useState<File>();
  // Reload only when the recording changes, so that other writes do not interrupt playback.
  useEffect(() => void readRecording(report).then(setFile), [note.id, note.partCount]);
  const retry = (): unknown =>
    changeReport(report.id, ({ voiceNote }) =>
      Object.assign(voiceNote ?? {}, { state: "waiting", failure: undefined }),
    ).then(sendSoon);
  return (
    <>
      <Player recording={file} />
      <div className="options">
        <button
          type="button"
          className="button danger"
          onClick={() => confirm(text.voice.confirmDelete) && changeReport(report.id, dropRecording)}
        >
          {text.voice.delete}
        </button>
        <button type="button" className="button" onClick={() => file && saveFiles([file])}>
          {text.voice.save}
        </button>
        {note.state === "refused" && (
          <button type="button" className="button" onClick={retry}>
            {text.tryAgain}
          </button>
        )}
      </div>
    </>
  );
}

/** Plays a sent voice note. It is fetched by script, because an audio element cannot send the token. */
function Sent({ url, account }: { url: string; account: Account }): JSX.Element {
  const [recording, setRecording] = useState<Blob>();
  const { isBusy, error, attempt } = useAttempt();
  const load = async (): Promise<void> =>
    setRecording(await (await request(url, { headers: authorisation(account.token) })).blob());
  if (recording) return <Player recording={recording} />;
  return (
    <>
      <button type="button" className="button" disabled={isBusy} onClick={() => attempt(load)}>
        {text.voice.play}
      </button>
      <Alert message={error} />
    </>
  );
}

function Player({ recording }: { recording?: Blob }): JSX.Element {
  // biome-ignore lint/a11y/useMediaCaption: it is the user's own speech.
  return <audio controls src={useObjectURL(recording)} aria-label={text.voice.title} />;
}
