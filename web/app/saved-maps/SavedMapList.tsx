import { useEffect, useState } from "react";
import * as format from "../format";
import type { Account } from "../storage/records/account";
import {
  downloads,
  removeSavedMap,
  type SavedMap,
  savedMapRevision,
  savedMaps,
  stopDownload,
  storeSavedMap,
} from "../storage/saved-maps";
import { text } from "../text";
import { useObserved } from "../ui/hooks";
import { download } from "./download";

const words = text.savedMaps;

export function useSavedMaps(): SavedMap[] {
  const [maps, setMaps] = useState<SavedMap[]>([]);
  const revision = useObserved(savedMapRevision);
  useEffect(() => void savedMaps().then(setMaps), [revision]);
  return maps;
}

async function pause({ id }: SavedMap): Promise<void> {
  await stopDownload(id);
  const stopped = (await savedMaps()).find((map) => map.id === id);
  if (stopped) await storeSavedMap({ ...stopped, state: "paused" });
}

export function SavedMapList({ maps, account }: { maps: SavedMap[]; account: Account }): JSX.Element {
  return (
    <ul className="saved-maps">
      {maps.map((map) => {
        const isRunning = downloads.has(map.id);
        const project = account.projects.find(({ slug }) => slug === map.project)?.name ?? map.project;
        const name = map.bbox ? words.view({ project, time: format.moment(map.createdAt) }) : words.work({ project });
        return (
          <li key={map.id}>
            <strong>{name}</strong>
            <small>{`${isRunning ? words.saving : words.states[map.state]} · ${format.bytes(map.bytes)}`}</small>
            {map.state !== "saved" && <progress aria-label={name} max={map.tileCount || 1} value={map.savedCount} />}
            {map.bbox && (
              <div className="field-row">
                {map.state !== "saved" && (
                  <button
                    type="button"
                    className="button"
                    onClick={() => void (isRunning ? pause(map) : download(map, account))}
                  >
                    {isRunning ? words.pause : words.resume}
                  </button>
                )}
                <button type="button" className="button" onClick={() => void removeSavedMap(map.id)}>
                  {words.remove}
                </button>
              </div>
            )}
          </li>
        );
      })}
    </ul>
  );
}
