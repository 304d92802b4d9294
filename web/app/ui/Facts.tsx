/** A list of labelled values. Empty ones are left out. */
export function Facts({ facts }: { facts: [label: string, value: string | false | null | undefined][] }): JSX.Element {
  return (
    <dl className="facts">
      {facts.map(
        ([label, value]) =>
          value && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
