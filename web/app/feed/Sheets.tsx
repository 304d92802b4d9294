import { JoinSheet } from "../people/JoinSheet";
import { PersonSheet } from "../people/PersonSheet";
import { PlaceSheet } from "../places/PlaceSheet";
import { useObserved } from "../ui/hooks";
import { PositionSheet } from "./PositionSheet";
import { PostSheet } from "./PostSheet";
import { sheetStack } from "./sheet-stack";

const sheets = { post: PostSheet, place: PlaceSheet, person: PersonSheet, join: JoinSheet, position: PositionSheet };

export function Sheets(): JSX.Element {
  const entries = useObserved(sheetStack);
  return (
    <>
      {entries.map(({ kind, project, id, post, onJoined }, depth) => {
        const Shown = sheets[kind];
        const key = [depth, kind, id].join();
        return (
          <Shown
            key={key}
            {...{ project, id, post, onJoined }}
            onClose={() => sheetStack.set(sheetStack.get().slice(0, depth))}
          />
        );
      })}
    </>
  );
}
