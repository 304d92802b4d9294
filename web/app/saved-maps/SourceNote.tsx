import type { Account } from "../storage/records/account";
import { text } from "../text";
import { useLoaded } from "../ui/hooks";
import { knownLayers } from "./layers";

/** Says so if none of the project's base maps may be saved. */
export function SourceNote({ account, slug }: { account: Account; slug: string }): JSX.Element | null {
  const bases = useLoaded(() => knownLayers(account, slug), slug).value?.filter((layer) => !layer.is_overlay) ?? [];
  if (bases.length === 0 || bases.some((layer) => layer.may_store)) return null;
  const isOpenStreetMap = bases.some((layer) => layer.is_openstreetmap);
  return <p className="muted">{isOpenStreetMap ? text.savedMaps.onlyOpenStreetMap : text.savedMaps.noneStorable}</p>;
}
