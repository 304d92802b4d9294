import type { Posts } from "../feed/usePosts";
import { MapView } from "../map/MapView";
import { type OwnPath, pointsOf, useOwnPaths } from "../paths/own-paths";
import { pathTitle } from "../paths/PathFacts";
import type { Account } from "../storage/records/account";
import { text } from "../text";
import { useLoaded } from "../ui/hooks";
import { headline, type OwnReport } from "./own-reports";
import { pinsOf } from "./PositionEditor";

/** The newest paths that are drawn. Each from another phone takes a request. */
const maxPaths = 100;

interface Props {
  items: OwnReport[];
  server: Posts;
  account: Account;
  onOpen(item: OwnReport): void;
  onOpenPath(path: OwnPath): void;
}

/** One map of the user's photos and paths, over the project's areas. */
export function OwnMap({ items, server, account, onOpen, onOpenPath }: Props): JSX.Element {
  const paths = useOwnPaths()
    .filter(({ state }) => state !== "recording")
    .slice(0, maxPaths);
  const { value: outlines } = useLoaded(
    () =>
      Promise.all(
        paths.map(async (path) => ({
          id: path.id,
          title: pathTitle(path),
          points: await pointsOf(path).catch(() => []),
        })),
      ),
    paths.map(({ id }) => id).join(),
  );
  const choose = (id: string): void => {
    const item = items.find(({ report }) => report.id === id);
    const path = paths.find((other) => other.id === id);
    if (item) onOpen(item);
    else if (path) onOpenPath(path);
  };
  return (
    <>
      <MapView
        isSavable
        pins={items.flatMap(({ report }) => pinsOf(report, headline(report, account)))}
        outlines={outlines}
        onChoose={choose}
      />
      {server.cursor && (
        <button type="button" className="button" onClick={server.loadMore}>
          {text.photos.older}
        </button>
      )}
    </>
  );
}
