import { JoinSheet } from "../people/JoinSheet";
import { PersonSheet } from "../people/PersonSheet";
import { PlaceSheet } from "../places/PlaceSheet";
import { useObserved } from "../ui/hooks";
import { PostSheet } from "./PostSheet";
import { trail } from "./trail";

const sheets = { post: PostSheet, place: PlaceSheet, person: PersonSheet, join: JoinSheet };

export function Sheets(): JSX.Element {
  const subjects = useObserved(trail);
  return (
    <>
      {subjects.map(({ kind, project, id }, depth) => {
        const Shown = sheets[kind];
        const key = [depth, kind, id].join();
        return <Shown key={key} {...{ project, id }} onClose={() => trail.set(trail.get().slice(0, depth))} />;
      })}
    </>
  );
}
