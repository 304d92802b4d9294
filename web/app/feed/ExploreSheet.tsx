import { useState } from "react";
import type { TownMarker, TownMarkerFeatureCollection } from "../../shared/api-types";
import type { Position } from "../../shared/position";
import { call } from "../account/server";
import { MapView } from "../map/MapView";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { Field } from "../ui/Field";
import { useLoaded } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import type { FeedLocation } from "./useFeedLocation";

export function ExploreSheet({ where, onClose }: { where: FeedLocation; onClose(): void }): JSX.Element {
  const [name, setName] = useState("");
  const [pin, setPin] = useState<Position | undefined>(where.spot);
  const search = async (): Promise<TownMarker[] | undefined> =>
    name.trim()
      ? (await call<TownMarkerFeatureCollection>(undefined, "GET", `/towns?limit=6&q=${encodeURIComponent(name)}`))
          .features
      : undefined;
  const { value: towns, error } = useLoaded(search, name, 200);
  const go = (position?: Position): void => {
    where.choose(position);
    onClose();
  };

  return (
    <Sheet title={text.explore.title} onClose={onClose}>
      <Field label={text.explore.search} type="search" value={name} onChange={({ target }) => setName(target.value)} />
      <Alert message={error} />
      {towns?.length === 0 && <small>{text.explore.none}</small>}
      <ul className="choice-list">
        {towns?.map(
          ({
            geometry: {
              coordinates: [longitude = 0, latitude = 0],
            },
            properties,
          }) => (
            <li key={`${longitude} ${latitude}`}>
              <button type="button" onClick={() => go({ latitude, longitude })}>
                {properties.name}, {properties.country}
              </button>
            </li>
          ),
        )}
      </ul>
      <section className="place explore">
        <small>{text.explore.hint}</small>
        <MapView
          pins={pin ? [{ ...pin, id: "", title: text.explore.title, headings: [] }] : []}
          zoom={11}
          onTap={setPin}
        />
      </section>
      {where.spot?.isChosen && !where.isDenied && (
        <button type="button" className="button" onClick={() => go()}>
          {text.explore.back}
        </button>
      )}
      {pin && (
        <button type="button" className="button primary" onClick={() => go(pin)}>
          {text.explore.read}
        </button>
      )}
    </Sheet>
  );
}
