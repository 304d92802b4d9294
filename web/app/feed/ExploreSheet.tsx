import { useState } from "react";
import type {
  PlaceFeature,
  PlaceFeatureCollection,
  Project,
  TownMarker,
  TownMarkerFeatureCollection,
} from "../../shared/api-types";
import type { Position } from "../../shared/position";
import { call } from "../account/server";
import { MapView } from "../map/MapView";
import { hasFeature } from "../state";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { Field } from "../ui/Field";
import { useLoaded } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { callProject } from "./posts";
import { openSheet } from "./sheet-stack";
import type { FeedLocation } from "./useFeedLocation";

export function ExploreSheet({
  project,
  where,
  onClose,
}: {
  project: Project;
  where: FeedLocation;
  onClose(): void;
}): JSX.Element {
  const [name, setName] = useState("");
  const [pin, setPin] = useState<Position | undefined>(where.spot);
  const search = async (): Promise<TownMarker[] | undefined> =>
    name.trim()
      ? (await call<TownMarkerFeatureCollection>(undefined, "GET", `/towns?limit=6&q=${encodeURIComponent(name)}`))
          .features
      : undefined;
  const { value: towns, error } = useLoaded(search, name, 200);
  const hasPlaces = hasFeature(project, "places");
  const searchPlaces = async (): Promise<PlaceFeature[]> =>
    hasPlaces && name.trim()
      ? (await callProject<PlaceFeatureCollection>(project, "GET", `/places?limit=6&q=${encodeURIComponent(name)}`))
          .features
      : [];
  const places = useLoaded(searchPlaces, name, 200);
  const go = (position?: Position): void => {
    where.choose(position);
    onClose();
  };

  return (
    <Sheet title={text.explore.title} onClose={onClose}>
      <Field
        label={hasPlaces ? text.explore.searchPlaces : text.explore.search}
        type="search"
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <Alert message={error ?? places.error} />
      {towns?.length === 0 && places.value?.length === 0 && (
        <small>{hasPlaces ? text.explore.noPlace : text.explore.none}</small>
      )}
      <ul className="choice-list">
        {places.value?.map(({ id, properties }) => (
          <li key={id}>
            <button type="button" onClick={() => openSheet("place", project, id)}>
              {properties.name}
              <small>
                {[properties.address, text.places.posts({ count: properties.post_count })].filter(Boolean).join(" · ")}
              </small>
            </button>
          </li>
        ))}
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
          project={project}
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
