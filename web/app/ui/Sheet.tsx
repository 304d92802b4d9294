import { type ReactNode, useEffect, useRef } from "react";
import { text } from "../text";
import { Icon } from "./Icon";

interface Props {
  title: string;
  className?: string;
  /** What to ask before the user closes it, if that would lose something. */
  question?: string;
  onClose(): void;
  children: ReactNode;
}

/** A page over the app. It is a modal dialog, so Escape and Android's Back close it. */
export function Sheet(props: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const mayClose = (): boolean => !props.question || confirm(props.question);
  return (
    <dialog
      ref={dialog}
      className={["sheet", props.className].filter(Boolean).join(" ")}
      aria-label={props.title}
      onCancel={(event) => event.target === dialog.current && !mayClose() && event.preventDefault()}
      onClose={({ target }) => target === dialog.current && props.onClose()}
    >
      <header>
        <h1>{props.title}</h1>
        <button
          type="button"
          className="icon-button"
          aria-label={text.close}
          onClick={() => mayClose() && props.onClose()}
        >
          <Icon name="close" />
        </button>
      </header>
      <div className="sheet-body">{props.children}</div>
    </dialog>
  );
}
