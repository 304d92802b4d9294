import * as format from "../format";
import { stored } from "../state";
import type { Account } from "../storage/records/account";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useLoaded, useObserved } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { download, estimateBytes, fetchTileList } from "./download";
import { SavedMapList, useSavedMaps } from "./SavedMapList";
import { SourceNote } from "./SourceNote";
import { newMap } from "./sync";

const words = text.savedMaps;

interface Props {
  slug: string;
  bbox: string;
  onClose(): void;
}

export function SaveMapSheet(props: Props): JSX.Element {
  const { account } = useObserved(stored);
  return (
    <Sheet title={words.offer} onClose={props.onClose}>
      {account && <Offer {...props} account={account} />}
    </Sheet>
  );
}

function Offer({ account, slug, bbox }: Props & { account: Account }): JSX.Element {
  const size = useLoaded(async () => estimateBytes(await fetchTileList(account, slug, bbox), account), bbox);
  const map = newMap(account, slug, bbox);
  const started = useSavedMaps().filter(({ id }) => id === map.id);
  return (
    <div className="form">
      <p>{started.length > 0 ? words.started : words.explanation}</p>
      <SourceNote account={account} slug={slug} />
      <SavedMapList maps={started} account={account} />
      <Alert message={size.error && words.noSize} />
      {started.length === 0 && !size.error && (
        <button
          type="button"
          className="button primary"
          disabled={size.value === undefined}
          onClick={() => void download(map, account)}
        >
          {size.value === undefined
            ? words.measuring
            : words.save({ size: format.bytes(Math.max(size.value, 100_000)) })}
        </button>
      )}
    </div>
  );
}
