import { text } from "../text";
import { useObserved } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { filesAwaitingTap, saveFiles } from "./save-files";

/** Asks for the tap that the share sheet needs, once a file that took a while is ready. */
export function SavePrompt(): JSX.Element | null {
  const files = useObserved(filesAwaitingTap);
  if (!files) return null;
  const close = (): void => filesAwaitingTap.set(undefined);
  const save = (): void => {
    close();
    saveFiles(files);
  };
  return (
    <Sheet title={text.saving.ready} onClose={close}>
      <p className="muted prose">{files.map(({ name }) => name).join("\n")}</p>
      <button type="button" className="button primary" onClick={save}>
        {text.unstored.save}
      </button>
    </Sheet>
  );
}
