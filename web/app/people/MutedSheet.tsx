import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useLoaded } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { MuteButton } from "./MuteButton";
import { loadMutes } from "./mutes";

/** Lists the muted people. One who is unmuted stays until the sheet closes, so that a slip can be undone. */
export function MutedSheet({ onClose }: { onClose(): void }): JSX.Element {
  const { value: people, error } = useLoaded(loadMutes, undefined);
  return (
    <Sheet title={text.mute.title} onClose={onClose}>
      <Alert message={error} />
      {people && <p className="muted">{people.length > 0 ? text.mute.lead : text.mute.none}</p>}
      {people?.map((person) => (
        <MuteButton key={person.id} person={person} />
      ))}
    </Sheet>
  );
}
