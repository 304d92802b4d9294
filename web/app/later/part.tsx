import { useEffect } from "react";
import { Observable } from "../observable";
import { text } from "../text";
import { useObserved } from "../ui/hooks";

type Component = (props: never) => JSX.Element | null;

/** A group of screens whose script is loaded apart from the first screen's. */
export class Part<Screens extends Record<keyof Screens, Component>> {
  private readonly state = new Observable<Screens | "failed" | undefined>(undefined);

  constructor(private readonly fetch: () => Promise<Screens>) {}

  readonly load = (): void =>
    void this.fetch().then(
      (screens) => this.state.set(screens),
      () => this.state.set("failed"),
    );

  /** A component that shows one of the screens once they have loaded. */
  screen<Name extends keyof Screens>(name: Name): Screens[Name] {
    const Later = (props: object): JSX.Element | null => {
      const screens = useObserved(this.state);
      useEffect(this.load, []);
      if (!screens) return null;
      if (screens === "failed") return <NotLoaded />;
      const Screen = screens[name] as unknown as typeof Later;
      return <Screen {...props} />;
    };
    return Later as unknown as Screens[Name];
  }
}

/** Offers a reload, because a browser does not ask again for a script that has failed in this page. */
function NotLoaded(): JSX.Element {
  return (
    <p className="notice alert" role="alert">
      <span>{text.errors.notLoaded}</span>
      <button type="button" className="button" onClick={() => location.reload()}>
        {text.tryAgain}
      </button>
    </p>
  );
}
