import { useEffect, useState } from "react";
import { text } from "../text";
import { loadRules } from "./rules";

/** Renders its children once Core's rules have loaded. */
export function WithRules({ children }: { children: JSX.Element }): JSX.Element | null {
  const [state, setState] = useState<"loading" | "ready" | "failed">("loading");
  const load = (): void =>
    void loadRules().then(
      () => setState("ready"),
      () => setState("failed"),
    );
  useEffect(load, []);
  if (state !== "failed") return state === "ready" ? children : null;
  return (
    <p className="notice alert" role="alert">
      <span>{text.errors.notLoaded}</span>
      <button type="button" className="button" onClick={load}>
        {text.tryAgain}
      </button>
    </p>
  );
}
