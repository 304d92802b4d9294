import { useEffect, useRef, useState } from "react";
import type { Target } from "../../map/target";
import type { Project } from "../../shared/api-types";
import { areasIn } from "../account/prefetch";
import { mapSource } from "../saved-maps/layers";
import { SaveMapSheet } from "../saved-maps/SaveMapSheet";
import { reading } from "../sensors/position";
import { hasFeature, stored } from "../state";
import { text } from "../text";
import type { FieldMap, MapHandlers, Outline, Pin, ShownPath } from "./field-map";
import { homeViewOf } from "./home-view";
import { loadMaps } from "./load-maps";

interface Props extends MapHandlers {
  pins: Pin[];
  /** The task's area or point. It is read only when the map is created. */
  target?: Target;
  path?: ShownPath;
  /** Finished paths, which can be chosen like pins. With them, the map keeps everything in view as it changes. */
  outlines?: Outline[];
  /** Keeps the phone's dot in view. */
  follows?: boolean;
  /** The zoom level at which pins are first shown. */
  zoom?: number;
  /** Whose layers are shown, and whose home view while there is nothing else. By default, the chosen project's. */
  project?: Project;
  /** Opens on the home view even if there are pins or a fix. */
  opensOnHome?: boolean;
  /** Offers to save the view for use offline. */
  isSavable?: boolean;
}

/** A map of pins with their photos' directions, the project's areas, and a dot for the phone. */
export function MapView(props: Props): JSX.Element {
  const { pins, target, path, outlines, follows, zoom, project, opensOnHome, isSavable, ...handlers } = props;
  const container = useRef<HTMLElement>(null);
  const latest = useRef(handlers);
  latest.current = handlers;
  const [map, setMap] = useState<FieldMap>();
  const [viewToSave, setViewToSave] = useState<string>();
  const slug = (project ?? stored.get().project)?.slug;

  useEffect(() => {
    let created: FieldMap | undefined;
    const { account, project: chosen } = stored.get();
    const areas =
      account && chosen && hasFeature(chosen, "areas")
        ? (bbox: string) => areasIn(bbox, account, chosen.slug)
        : undefined;
    void loadMaps().then(({ FieldMap }) => {
      if (!container.current) return;
      const source = mapSource(slug, isSavable ? { label: text.savedMaps.offer, offer: setViewToSave } : undefined);
      created = new FieldMap(container.current, { target, areas, source, words: text.map }, () => latest.current);
      setMap(created);
    });
    return () => created?.remove();
  }, []);

  // Compared as text, because every write to the database makes new but equal pins.
  const description = JSON.stringify(pins);
  useEffect(
    () =>
      outlines ? map?.showOverview(JSON.parse(description), outlines) : map?.showPins(JSON.parse(description), zoom),
    [map, description, outlines],
  );
  useEffect(() => path && map?.showPath(path), [map, path?.count, path?.tapped]);
  useEffect(() => {
    const showMe = (): void => map?.showMe(reading.get().fix, follows);
    showMe();
    return reading.subscribe(showMe);
  }, [map, follows]);
  useEffect(() => {
    if (!map || !(opensOnHome || map.isBlank)) return;
    void homeViewOf(project ?? stored.get().project).then(
      (box) => box && container.current && map.showHome(box, opensOnHome),
    );
  }, [map]);

  return (
    <>
      <section ref={container} className="map" aria-label={text.place.map} />
      {slug && viewToSave && <SaveMapSheet slug={slug} bbox={viewToSave} onClose={() => setViewToSave(undefined)} />}
    </>
  );
}
