import type { InputHTMLAttributes } from "react";

export function Field({ label, ...input }: { label: string } & InputHTMLAttributes<HTMLInputElement>): JSX.Element {
  return (
    <label className="field">
      <strong>{label}</strong>
      <input {...input} />
    </label>
  );
}
