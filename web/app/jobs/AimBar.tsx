import * as format from "../format";
import { text } from "../text";
import { Icon } from "../ui/Icon";
import type { Aim } from "./earlier-photo";

interface Props {
  aim: Aim;
  opacity: number;
  onOpacity(opacity: number): void;
  onEnd(): void;
}

/** Says which required shot, or the "after" of which photo, is being taken. */
export function AimBar({ aim: { shot, before }, opacity, onOpacity, onEnd }: Props): JSX.Element {
  return (
    <div className="aim-bar">
      <div>
        <strong>{before ? text.jobs.after({ moment: format.moment(before.at) }) : shot}</strong>
        {before && (
          <input
            type="range"
            aria-label={text.jobs.opacity}
            min={0}
            max={0.9}
            step={0.05}
            value={opacity}
            onChange={({ target }) => onOpacity(target.valueAsNumber)}
          />
        )}
      </div>
      <button type="button" className="icon-button" aria-label={text.jobs.endAim} onClick={onEnd}>
        <Icon name="close" />
      </button>
    </div>
  );
}
