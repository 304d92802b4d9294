import { useState } from "react";
import { valueIn } from "../../shared/field-values";
import { saveFile } from "../files/save-files";
import * as format from "../format";
import { MapView } from "../map/MapView";
import { sendSoon } from "../outbox/schedule";
import { stored } from "../state";
import { changePath, deletePath } from "../storage/paths";
import { text } from "../text";
import { explain } from "../text/failures";
import { pointsAndGaps } from "../text/phrases";
import { Alert } from "../ui/Alert";
import { Facts } from "../ui/Facts";
import { useLoaded, useObserved } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { callRule } from "../wasm/rules";
import { closingLength, type OwnPath, pointsOf } from "./own-paths";
import { PointFacts, pathTitle } from "./PathFacts";

const words = text.paths;

/** A finished path: its closed shape and its measurements. */
export function PathSheet({ path, onClose }: { path: OwnPath; onClose(): void }): JSX.Element {
  const { value: points, error } = useLoaded(() => pointsOf(path), path.id);
  const [tapped, setTapped] = useState<number>();
  const local = useObserved(stored).tasks.find(({ task }) => task.id === path.task);
  const { shape, state } = path;
  const closing = shape?.closing_length ?? (points && closingLength(points));
  const gapCount = points?.filter((point) => point.follows_gap).length;
  const isUnsent = state === "draft" || state === "refused" || (state === "waiting" && !path.wasSubmitted);

  const save = (suffix: string): void => {
    const file = callRule<{ text: string; media_type: string }>("path_file", {
      format: suffix,
      name: pathTitle(path),
      points,
    });
    saveFile(new Blob([file.text], { type: file.media_type }), `${pathTitle(path)}.${suffix}`);
  };
  const send = (): Promise<void> =>
    changePath(path.id, { state: "waiting", failure: undefined }).then(sendSoon).then(onClose);

  return (
    <Sheet title={pathTitle(path)} onClose={onClose}>
      <p className="progress">
        <span className={`state state-${state}`}>{words.state[state]}</span>
        <span className="muted">{format.moment(path.createdAt)}</span>
      </p>
      <Alert message={path.failure ? explain(path.failure) : error} />
      <section className="place tall">
        {points && (
          <MapView
            pins={[]}
            target={local && { area: local.task.area?.geometry, point: local.task.point }}
            path={{ points, count: points.length, tapped, isClosed: true }}
            onPoint={setTapped}
          />
        )}
        <input
          type="range"
          aria-label={words.points}
          max={(points?.length ?? 1) - 1}
          value={tapped ?? 0}
          onChange={({ target }) => setTapped(target.valueAsNumber)}
        />
        <PointFacts points={points ?? []} index={tapped} />
      </section>
      {shape?.flaw && <p className="callout">{valueIn(words.flaws, shape.flaw)}</p>}
      <Facts
        facts={[
          [words.area, shape?.area !== undefined && format.area(shape.area)],
          [words.parcel, local?.task.area ? format.area(local.task.area.properties.area_m2) : undefined],
          [words.length, shape && format.length(shape.length)],
          [words.closing, closing !== undefined && format.length(closing)],
          [words.points, points && pointsAndGaps(points.length, gapCount ?? 0)],
        ]}
      />
      <div className="field-row">
        {["kml", "gpx"].map((suffix) => (
          <button key={suffix} type="button" className="button" disabled={!points} onClick={() => save(suffix)}>
            {words.save({ kind: suffix.toUpperCase() })}
          </button>
        ))}
      </div>
      {isUnsent && !local?.answer && (
        <footer className="sheet-actions">
          <button
            type="button"
            className="button danger"
            onClick={() => confirm(words.confirmDelete) && deletePath(path.id)}
          >
            {text.report.delete}
          </button>
          {state !== "waiting" && (
            <button type="button" className="button primary" onClick={local ? onClose : send}>
              {local ? words.keepForTask : text.report.send}
            </button>
          )}
        </footer>
      )}
    </Sheet>
  );
}
