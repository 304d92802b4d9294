import { useState } from "react";
import type { PlaceDraft, PlaceDraftPage, PlaceFeature, PlaceFeatureCollection, Project } from "../../shared/api-types";
import type { Position } from "../../shared/position";
import { randomUUID } from "../../shared/uuid";
import { callProject, positionQuery } from "../feed/posts";
import { stored } from "../state";
import type { LocalReport } from "../storage/records/reports";
import { text } from "../text";
import { distanceLabel } from "../text/phrases";
import { Alert } from "../ui/Alert";
import { Field } from "../ui/Field";
import { useAttempt, useLoaded } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";

interface Props {
  project: Project;
  /** The position of the post. */
  position?: Position;
  onChoose(place: LocalReport["place"]): void;
  onClose(): void;
}

export function PlacePicker({ project, position, onChoose, onClose }: Props): JSX.Element {
  const [typed, setTyped] = useState("");
  const [addresses, setAddresses] = useState<PlaceDraft[]>();
  const name = typed.trim();
  const query = `q=${encodeURIComponent(name)}`;
  const found = useLoaded(
    () => callProject<PlaceFeatureCollection>(project, "GET", `/places?limit=15&${positionQuery(position)}&${query}`),
    name,
    150,
  );
  const { isBusy, error, attempt } = useAttempt();

  const choose = (place?: PlaceFeature): void => {
    onChoose(place && { id: place.id, name: place.properties.name });
    onClose();
  };
  const add = (place: PlaceDraft): void =>
    attempt(async () => choose(await callProject<PlaceFeature>(project, "PUT", `/places/${randomUUID()}`, place)));
  // Only on request, because geocoders forbid searching at every keystroke.
  const lookUp = (): void =>
    attempt(async () => setAddresses((await callProject<PlaceDraftPage>(project, "GET", `/addresses?${query}`)).items));

  return (
    <Sheet title={text.places.title} onClose={onClose}>
      <Field
        label={text.places.search}
        type="search"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      <Alert message={error ?? found.error} />
      <ul className="choice-list">
        {found.value?.features.map((place) => {
          const { address, distance_m, post_count } = place.properties;
          const details = [
            distance_m !== null && distanceLabel(distance_m),
            address,
            text.places.posts({ count: post_count }),
          ];
          return (
            <li key={place.id}>
              <button type="button" onClick={() => choose(place)}>
                {place.properties.name}
                <small>{details.filter(Boolean).join(" · ")}</small>
              </button>
            </li>
          );
        })}
        {addresses?.map((address) => (
          <li key={address.address}>
            <button type="button" disabled={isBusy} onClick={() => add(address)}>
              {address.name}
              <small>{address.address}</small>
            </button>
          </li>
        ))}
      </ul>
      {addresses && <small>{addresses.length > 0 ? text.places.addressCredit : text.places.noAddress}</small>}
      {name && position && (
        <button
          type="button"
          className="button primary"
          disabled={isBusy}
          onClick={() => add({ name, latitude: position.latitude, longitude: position.longitude })}
        >
          {text.places.add({ name })}
        </button>
      )}
      {name && stored.get().account?.canFindAddresses && (
        <button type="button" className="button" disabled={isBusy} onClick={lookUp}>
          {text.places.address}
        </button>
      )}
      <button type="button" className="button quiet" onClick={() => choose()}>
        {text.places.none}
      </button>
    </Sheet>
  );
}
