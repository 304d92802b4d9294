import { useState } from "react";
import * as format from "../format";
import { pathTitle } from "../paths/PathFacts";
import { Thumbnail } from "../photos/Thumbnail";
import { stored } from "../state";
import { changePath } from "../storage/paths";
import type { LocalPath, LocalTask } from "../storage/records/fieldwork";
import type { LocalReport } from "../storage/records/reports";
import { changeReport } from "../storage/reports";
import { text } from "../text";
import { contentsOf } from "../text/phrases";
import { useObserved } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";

/** Offers the photos and paths of the project that belong to no task. */
export function AttachSheet({ local, onClose }: { local: LocalTask; onClose(): void }): JSX.Element {
  const all = useObserved(stored);
  const [chosen, setChosen] = useState<string[]>([]);
  const isFree = ({ id, project, task, state }: LocalReport | LocalPath): boolean =>
    project === local.project &&
    !task &&
    state !== "recording" &&
    !all.tasks.some((other) => [...other.task.reports, ...other.task.paths].includes(id));
  const isAllowed = ({ photos }: LocalReport): boolean =>
    !local.task.is_shutter_only || photos.every(({ method }) => method === "taken");
  const [reports, paths] = [all.reports.filter(isFree).filter(isAllowed), all.paths.filter(isFree)];

  const attach = async (): Promise<void> => {
    const task = local.task.id;
    for (const { id } of reports)
      if (chosen.includes(id)) await changeReport(id, (report) => Object.assign(report, { task }));
    for (const { id } of paths) if (chosen.includes(id)) await changePath(id, { task });
    onClose();
  };
  const row = ({ id, createdAt }: LocalReport | LocalPath, title: string, picture: JSX.Element): JSX.Element => (
    <li key={id}>
      <button
        type="button"
        aria-pressed={chosen.includes(id)}
        onClick={() => setChosen(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id])}
      >
        {picture}
        <span>
          <strong>{title}</strong>
          <small>{format.moment(createdAt)}</small>
        </span>
      </button>
    </li>
  );

  return (
    <Sheet title={text.tasks.attach} onClose={onClose}>
      {reports.length + paths.length === 0 && <p className="muted">{text.tasks.nothingToAttach}</p>}
      <ul className="report-list">
        {paths.map((path) => row(path, pathTitle(path), <span />))}
        {reports.map((report) =>
          row(
            report,
            report.text.title || contentsOf(report.photos),
            report.photos[0] ? <Thumbnail photo={report.photos[0]} /> : <span />,
          ),
        )}
      </ul>
      <footer className="sheet-actions">
        {chosen.length > 0 && (
          <button type="button" className="button primary" onClick={attach}>
            {text.tasks.attachChosen}
          </button>
        )}
      </footer>
    </Sheet>
  );
}
