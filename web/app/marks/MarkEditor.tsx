import { useEffect, useReducer, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Mark, PicturePoint } from "../../shared/api-types";
import { Canvas } from "../../shared/mark-canvas";
import { MarkList } from "../../shared/mark-list";
import { viewBoxOf } from "../../shared/mark-shapes";
import { placed, point } from "../../shared/marks";
import { limit } from "../limits";
import type { ReportPhoto } from "../photos/PhotoFacts";
import { storedPicture } from "../photos/photo-files";
import { changeReport, isEditableInPlace } from "../storage/reports";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt, useLoaded, useObjectURL } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";

const words = text.marks;

/** Draws arrows, boxes and words on an unsent photo. They are kept beside it, and the photo itself never changes. */
export function MarkEditor({ onClose, ...shown }: ReportPhoto & { onClose(): void }): JSX.Element {
  const { photo } = shown;
  const url = useObjectURL(useLoaded(() => storedPicture(shown), photo.id).value);
  const [viewBox, setViewBox] = useState<string>();
  const [isUnreadable, setUnreadable] = useState(false);
  const [overlay, box, canvas] = [useRef<SVGSVGElement>(null), useRef<HTMLInputElement>(null), useRef<Canvas>()];
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const [list] = useState(
    () =>
      new MarkList(photo.marks ?? [], limit("maxMarks"), () => {
        canvas.current?.draw();
        redraw();
      }),
  );
  // A ref, because the canvas reads it from listeners that are added once.
  const tool = useRef({ kind: "arrow", colour: "red" }).current;
  const { error, attempt } = useAttempt();

  const place = (at: PicturePoint): void => {
    // An iPhone opens its keyboard only for a focus within the tap.
    flushSync(() => list.add(placed(tool.kind, tool.colour, at), "words"));
    if (tool.kind === "text") box.current?.focus();
    else canvas.current?.focus();
  };
  useEffect(() => {
    if (!overlay.current) return;
    canvas.current = new Canvas(overlay.current, list, {
      dragged: (at, to) => (tool.kind === "text" ? undefined : { ...tool, at, to }),
      place,
    });
    canvas.current.draw();
  }, [viewBox]);

  const finish = (): void =>
    attempt(async () => {
      await saveMarks(shown, list.marks);
      onClose();
    });
  const choose = (name: "kind" | "colour", value: string): void => {
    tool[name] = value;
    if (name === "kind") list.select(undefined);
    else list.update((mark) => ({ ...mark, colour: value }));
    redraw();
  };
  const picker = (name: "kind" | "colour", label: string, options: Record<string, string>): JSX.Element => (
    <div className="mark-picker" role="radiogroup" aria-label={label}>
      {Object.entries(options).map(([value, title]) => (
        <label key={value} data-colour={name === "colour" ? value : undefined}>
          <input
            type="radio"
            name={`mark-${name}`}
            checked={value === ((name === "colour" && list.selected?.colour) || tool[name])}
            onChange={() => choose(name, value)}
          />
          <span>{title}</span>
        </label>
      ))}
    </div>
  );

  return (
    <Sheet title={words.title} className="mark-editor" onClose={finish}>
      <div className="button-row">
        {picker("kind", words.shape, words.kinds)}
        {picker("colour", words.colour, words.colours)}
      </div>
      <Alert message={isUnreadable ? words.unreadable : error} />
      <div className="mark-area">
        <div className="annotator-stage" tabIndex={-1}>
          {url && (
            <img
              src={url}
              alt={photo.name}
              onLoad={({ currentTarget }) => setViewBox(viewBoxOf(currentTarget))}
              onError={() => setUnreadable(true)}
            />
          )}
          {viewBox && <svg ref={overlay} className="marks" viewBox={viewBox} />}
        </div>
        {list.selected?.text !== undefined && (
          <input
            ref={box}
            aria-label={words.words}
            placeholder={words.words}
            autoComplete="off"
            maxLength={limit("maxMarkText")}
            value={list.selected.text}
            onChange={({ target: { value } }) => list.update((mark) => ({ ...mark, text: value }), "words")}
            onKeyDown={({ key, nativeEvent }) => key === "Enter" && !nativeEvent.isComposing && canvas.current?.focus()}
          />
        )}
      </div>
      <small>{words.help}</small>
      <div className="button-row">
        <button
          type="button"
          className="button"
          disabled={!viewBox || list.isFull}
          onClick={() => place(point(0.5, 0.5))}
        >
          {words.add}
        </button>
        <button type="button" className="button" disabled={!list.selected} onClick={() => list.remove()}>
          {words.remove}
        </button>
        <button type="button" className="button" disabled={!list.canUndo} onClick={() => list.undo()}>
          {words.undo}
        </button>
      </div>
      <button type="button" className="button primary" onClick={finish}>
        {words.done}
      </button>
    </Sheet>
  );
}

function saveMarks({ photo, report }: ReportPhoto, marks: Mark[]): Promise<unknown> {
  return changeReport(report.id, (stored) => {
    const marked = stored.photos.find(({ id }) => id === photo.id);
    // Another tab may have sent it meanwhile, and every attempt must submit the same marks.
    if (marked && isEditableInPlace(stored)) marked.marks = marks.filter((mark) => mark.text?.trim() !== "");
  });
}
