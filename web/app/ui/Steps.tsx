export function Steps({ steps }: { steps: string[] }): JSX.Element {
  return (
    <ol className="steps">
      {steps.map((step) => (
        <li key={step}>{step}</li>
      ))}
    </ol>
  );
}
