import { useEffect } from "react";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt } from "../ui/hooks";
import { reportTo } from "./account";
import { Welcome } from "./Welcome";

/** Joins a project anonymously at once, while there is a network, so that reporting works offline later. */
export function AnonymousJoin({ slug, onLeave }: { slug: string; onLeave(): void }): JSX.Element | null {
  const { error, attempt } = useAttempt();
  const enter = (): void => attempt(() => reportTo(slug).then(onLeave));
  useEffect(enter, []);
  if (!error) return null;
  return (
    <Welcome title={text.appName}>
      <Alert message={error} />
      <button type="button" className="button primary" onClick={enter}>
        {text.tryAgain}
      </button>
      <button type="button" className="button" onClick={onLeave}>
        {text.join.notNow}
      </button>
    </Welcome>
  );
}
