import { text } from "../text";

export type CameraMode = "photo" | "video";

interface Props {
  mode: CameraMode;
  isDisabled: boolean;
  onChoose(mode: CameraMode): void;
}

export function ModeSwitch({ mode, isDisabled, onChoose }: Props): JSX.Element {
  return (
    <div className="camera-modes">
      {(["photo", "video"] as const).map((name) => (
        <button
          key={name}
          type="button"
          aria-pressed={mode === name}
          disabled={isDisabled}
          onClick={() => onChoose(name)}
        >
          {text.video.modes[name]}
        </button>
      ))}
    </div>
  );
}
