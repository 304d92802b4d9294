export function Toggle(props: {
  label: string;
  help?: string;
  isOn: boolean;
  isFixed?: boolean;
  onChange(isOn: boolean): void;
}): JSX.Element {
  return (
    <label className="toggle">
      <span>
        {props.label}
        {props.help && <small>{props.help}</small>}
      </span>
      <input
        type="checkbox"
        checked={props.isOn}
        disabled={props.isFixed}
        onChange={({ target }) => props.onChange(target.checked)}
      />
    </label>
  );
}
