import { type ReactNode, useEffect, useRef } from "react";
import { text } from "../text";
import { Icon } from "./Icon";

/** A page over the app. It is a modal dialog, so Escape and Android's Back close it. */
export function Sheet(props: { title: string; className?: string; onClose(): void; children: ReactNode }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      className={["sheet", props.className].filter(Boolean).join(" ")}
      aria-label={props.title}
      onClose={({ target }) => target === dialog.current && props.onClose()}
    >
      <header>
        <h1>{props.title}</h1>
        <button type="button" className="icon-button" aria-label={text.close} onClick={props.onClose}>
          <Icon name="close" />
        </button>
      </header>
      <div className="sheet-body">{props.children}</div>
    </dialog>
  );
}
