import { find } from "../shared/dom";

/**
 * The storage key that turns off single-key shortcuts, which speech input and screen readers can trigger by accident.
 */
const keysOffSetting = "trigpoint.single-keys-off";

/** Runs a command for each single key, unless the user is typing or has turned the keys off. `?` lists them. */
export function listenForSingleKeys(commands: Record<string, () => void>): void {
  const help = find(document, "#work-keys", HTMLDialogElement);
  const enabled = find(help, "input", HTMLInputElement);
  enabled.checked = localStorage.getItem(keysOffSetting) !== "true";
  enabled.addEventListener("change", () => localStorage.setItem(keysOffSetting, String(!enabled.checked)));
  find(document, "[name=keys]", HTMLButtonElement).addEventListener("click", () => help.showModal());

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const isTyping = target instanceof Element && target.matches("textarea, select, input:not([type=checkbox])");
    if (isTyping || event.isComposing || document.querySelector("dialog[open]")) return;
    const command = key === "?" ? (): void => help.showModal() : commands[key];
    if (!command || !enabled.checked || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // A key that is held down may scroll through a list, but must not decide on it.
    if (!event.repeat || key === "j" || key === "k") command();
  });
}
