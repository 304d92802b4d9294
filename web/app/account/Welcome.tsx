import type { ReactNode } from "react";

/** The layout of the screens before sign-in. */
export function Welcome({ title, children }: { title: string; children: ReactNode }): JSX.Element {
  return (
    <main className="welcome">
      <img src="/app/icon.svg" alt="" width="56" height="56" />
      <h1>{title}</h1>
      {children}
    </main>
  );
}
