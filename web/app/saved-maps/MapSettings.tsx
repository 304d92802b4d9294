import * as format from "../format";
import { defaultPreferences, stored } from "../state";
import { changeSetting } from "../storage/database";
import type { Account } from "../storage/records/account";
import { stopDownload } from "../storage/saved-maps";
import { text } from "../text";
import { useObserved } from "../ui/hooks";
import { SavedMapList, useSavedMaps } from "./SavedMapList";
import { SourceNote } from "./SourceNote";
import { mapMegabytes, syncMaps } from "./sync";

const words = text.savedMaps;
const sizes = [0, 50, 200, 500, 2000];

export function MapSettings({ account }: { account: Account }): JSX.Element {
  const { preferences, project } = useObserved(stored);
  const maps = useSavedMaps();
  const resize = async (megabytes: number): Promise<void> => {
    await changeSetting("preferences", (now) => ({ ...defaultPreferences, ...now, mapMegabytes: megabytes }));
    for (const { id, bbox } of maps) if (!bbox) await stopDownload(id);
    await syncMaps();
  };
  return (
    <section className="panel">
      <h2>{words.title}</h2>
      <p className="muted">{words.help}</p>
      {project && <SourceNote account={account} slug={project.slug} />}
      <label className="field">
        {words.limit}
        <select value={mapMegabytes(preferences)} onChange={({ target }) => void resize(Number(target.value))}>
          {sizes.map((size) => (
            <option key={size} value={size}>
              {size ? format.bytes(size * 1e6) : words.off}
            </option>
          ))}
        </select>
      </label>
      <SavedMapList maps={maps} account={account} />
    </section>
  );
}
