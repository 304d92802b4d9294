import type { Person } from "../../shared/api-types";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt } from "../ui/hooks";
import { setMuted, useIsMuted } from "./mutes";

/** Mutes or unmutes a person, if `mayChange` agrees. */
export function MuteButton({ person, mayChange }: { person: Person; mayChange?(): boolean }): JSX.Element {
  const isMuted = useIsMuted()(person);
  const { isBusy, error, attempt } = useAttempt();
  return (
    <>
      <button
        type="button"
        className="button"
        onClick={() => isBusy || mayChange?.() === false || attempt(() => setMuted(person, !isMuted))}
      >
        {text.mute[isMuted ? "unmute" : "mute"]({ name: person.name })}
      </button>
      <Alert message={error} />
    </>
  );
}
