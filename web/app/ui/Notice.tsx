interface NoticeProps {
  message: string;
  isUrgent?: boolean;
  isGood?: boolean;
  actions?: Record<string, () => void>;
}

export function Notice(props: NoticeProps): JSX.Element {
  const tone = props.isUrgent ? "alert" : props.isGood ? "callout thanks" : "callout";
  return (
    <p className={`notice ${tone}`} role="alert">
      <span>{props.message}</span>
      {Object.entries(props.actions ?? {}).map(([label, run]) => (
        <button key={label} type="button" className="button" onClick={run}>
          {label}
        </button>
      ))}
    </p>
  );
}
