import { useEffect, useRef, useState } from "react";
import type { Project, Retouch } from "../../shared/api-types";
import { RegionEditor } from "../../shared/region-editor";
import { can, hasFeature } from "../state";
import { text } from "../text";
import { lookName } from "../text/presets";
import { Alert } from "../ui/Alert";
import { useAttempt, useLoaded } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { callRule } from "../wasm/rules";
import { RetouchedPhoto } from "./RetouchedPhoto";
import { loadEditable, turned } from "./retouch";

interface Props {
  project: Project;
  load(): Promise<Blob>;
  retouch?: Retouch;
  onSave(retouch: Retouch): Promise<unknown>;
  onClose(): void;
}

const words = text.darkroom;

/** Edits a photo's public copy: its look, crop, rotation and blackouts. The original is never changed. */
export function PhotoEditor({ project, load, onSave, onClose, ...given }: Props): JSX.Element {
  const hasLooks = hasFeature(project, "looks") && can(project, "choose_looks");
  const tools = (["look", "crop", "blackout"] as const).filter((name) => hasLooks || name !== "look");
  const [tool, setTool] = useState(tools[0] ?? "crop");
  const [retouch, setRetouch] = useState(given.retouch ?? {});
  const { value: photo, error: unreadable } = useLoaded(() => load().then(loadEditable), 0);
  const { isBusy, error, attempt } = useAttempt();
  const stage = useRef<HTMLDivElement>(null);
  const editor = useRef<RegionEditor>();
  const turns = retouch.quarter_turns ?? 0;

  useEffect(() => {
    if (!stage.current || tool === "look") return;
    const kept = tool === "crop" ? (retouch.crop ? [retouch.crop] : []) : (retouch.blackouts ?? []);
    // Untouched regions must be returned exactly, because the server recognises a reviewer's blackout by its values.
    const shown = new Map(kept.map((region) => [turned(region, turns), region]));
    editor.current = new RegionEditor(stage.current, [...shown.keys()], {
      kind: tool,
      label: words.tools[tool],
      onChange(drawn) {
        const regions = drawn.map((region) => shown.get(region) ?? turned(region, 4 - turns));
        setRetouch((before) => (tool === "crop" ? { ...before, crop: regions[0] } : { ...before, blackouts: regions }));
      },
    });
    return () => editor.current?.close();
  }, [photo, tool, turns]);

  const shown = {
    look: retouch,
    crop: { ...retouch, crop: undefined },
    blackout: { look: retouch.look, quarter_turns: turns },
  };
  return (
    <Sheet title={words.title} onClose={onClose}>
      <Alert message={unreadable ? words.unreadable : error} />
      {photo && (
        <div className="photo-editor">
          <div ref={stage} className="regions">
            <RetouchedPhoto photo={photo} retouch={shown[tool]} size={1000} />
          </div>
          <div className="segments">
            {tools.map((name) => (
              <button key={name} type="button" aria-pressed={tool === name} onClick={() => setTool(name)}>
                {words.tools[name]}
              </button>
            ))}
          </div>
          {tool === "look" ? (
            <div className="looks">
              {[undefined, ...callRule<string[]>("look_names", {})].map((look) => (
                <button
                  key={look ?? ""}
                  type="button"
                  aria-pressed={retouch.look === look}
                  onClick={() => setRetouch({ ...retouch, look })}
                >
                  <RetouchedPhoto photo={photo} retouch={{ ...retouch, look }} size={160} />
                  {look ? lookName(look) : words.plain}
                </button>
              ))}
            </div>
          ) : (
            <div className="field-row">
              <button type="button" className="button" onClick={() => editor.current?.add()}>
                {words.add}
              </button>
              <button type="button" className="button" onClick={() => editor.current?.remove()}>
                {words.remove}
              </button>
            </div>
          )}
          <small>{words.hints[tool]}</small>
          <footer className="sheet-actions">
            <button
              type="button"
              className="button"
              onClick={() => setRetouch({ ...retouch, quarter_turns: (turns + 1) % 4 })}
            >
              {words.turn}
            </button>
            <button
              type="button"
              className="button primary"
              disabled={isBusy}
              onClick={() => attempt(() => onSave(retouch).then(onClose))}
            >
              {words.done}
            </button>
          </footer>
        </div>
      )}
    </Sheet>
  );
}
