import { changeSetting } from "../storage/database";
import { text } from "../text";
import { Steps } from "../ui/Steps";
import { Welcome } from "./Welcome";

export function InstallAdvice(): JSX.Element {
  return (
    <Welcome title={text.install.title}>
      <p>{text.install.why}</p>
      <Steps steps={text.install.steps} />
      <button type="button" className="button" onClick={() => changeSetting("hasSeenInstallAdvice", () => true)}>
        {text.install.skip}
      </button>
    </Welcome>
  );
}
