import { search } from "../../shared/choice-search";
import { create, find } from "../../shared/dom";
import { say } from "../../shared/say";
import { choicesOf } from "./choice-lists";

const maxMatches = 50;

/**
 * A combobox for one or several choices from a long list. Its state is in the DOM, so each event creates an instance.
 */
class Picker {
  private readonly box: HTMLInputElement;
  private readonly matches: HTMLElement;
  /** The hidden input that holds multiple choices, one on each line. Null for a single choice. */
  private readonly lines: HTMLTextAreaElement | null;

  constructor(private readonly root: HTMLElement) {
    this.box = find(root, "[role=combobox]", HTMLInputElement);
    this.matches = find(root, "[role=listbox]", HTMLElement);
    this.lines = root.querySelector("textarea");
  }

  private get chosen(): string[] {
    return this.lines?.value.split("\n").filter(Boolean) ?? [];
  }

  private get active(): HTMLElement | null {
    return this.matches.querySelector("[aria-selected=true]");
  }

  open(): void {
    const { chosen } = this;
    const typed = this.box.value.trim();
    const allowsOthers = "allowsOthers" in this.root.dataset;
    const found = search(choicesOf(this.root.dataset.list ?? ""), typed).filter((choice) => !chosen.includes(choice));
    const rows = found.slice(0, maxMatches).map((choice) => option(choice, choice));
    const isListed = found[0]?.toLowerCase() === typed.toLowerCase();
    if (typed && allowsOthers && !isListed) rows.unshift(option(say("Use “{{typed}}”", { typed }), typed));
    if (found.length > maxMatches)
      rows.push(option(say("{{number}} more: type to narrow them down", { number: found.length - maxMatches })));
    if (typed && rows.length === 0) rows.push(option(say("Nothing matches")));
    this.show(rows);
    if (typed) this.move(1);
  }

  press(event: KeyboardEvent): void {
    if (event.target !== this.box || event.isComposing) return;
    const isOpen = this.matches.hasChildNodes();
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      if (!isOpen) this.open();
      if (isOpen || !this.active) this.move(event.key === "ArrowDown" ? 1 : -1);
    } else if (event.key === "Enter" && (this.active || (this.lines && this.box.value))) {
      this.pick(this.active?.dataset.choice ?? this.box.value);
    } else if (event.key === "Escape" && isOpen) {
      this.show([]);
    } else {
      return;
    }
    event.preventDefault();
  }

  click(target: HTMLElement): void {
    if (target === this.box) this.open();
    if (target.dataset.choice) this.pick(target.dataset.choice);
    if (target instanceof HTMLButtonElement && this.lines) {
      setLines(
        this.lines,
        this.chosen.filter((choice) => choice !== target.value),
      );
      this.box.focus();
    }
  }

  /** Closes the list, and keeps any text left in the box as a choice. The server validates it. */
  leave(): void {
    if (this.lines && this.box.value.trim() && document.hasFocus()) this.pick(this.box.value);
    this.show([]);
  }

  private pick(choice: string): void {
    this.box.value = this.lines ? "" : choice;
    if (this.lines) setLines(this.lines, [...new Set([...this.chosen, choice.trim()])]);
    else this.box.dispatchEvent(new Event("change", { bubbles: true }));
    this.show([]);
  }

  private show(rows: HTMLElement[]): void {
    for (const [index, row] of rows.entries()) row.id = `${this.matches.id}-${index}`;
    this.matches.replaceChildren(...rows);
    this.box.setAttribute("aria-expanded", String(rows.length > 0));
    this.box.removeAttribute("aria-activedescendant");
  }

  private move(step: 1 | -1): void {
    const options = [...this.matches.querySelectorAll<HTMLElement>("[data-choice]")];
    if (step < 0) options.reverse();
    const { active } = this;
    const next = options[(active ? options.indexOf(active) + 1 : 0) % options.length];
    if (!next) return;
    active?.removeAttribute("aria-selected");
    next.setAttribute("aria-selected", "true");
    this.box.setAttribute("aria-activedescendant", next.id);
    next.scrollIntoView({ block: "nearest" });
  }
}

/** Creates a row of the list. Without a choice, the row is a disabled hint. */
function option(text: string, choice?: string): HTMLElement {
  const row = create("li", {}, text);
  row.setAttribute("role", "option");
  if (choice) row.dataset.choice = choice;
  else row.setAttribute("aria-disabled", "true");
  return row;
}

function setLines(lines: HTMLTextAreaElement, chosen: string[]): void {
  lines.value = chosen.join("\n");
  lines.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Enables all pickers. It listens on the document, because forms are re-rendered. */
export function startPickers(): void {
  function on<Type extends keyof DocumentEventMap>(
    type: Type,
    handle: (picker: Picker, target: HTMLElement, event: DocumentEventMap[Type]) => void,
  ): void {
    document.addEventListener(type, (event) => {
      const root = event.target instanceof HTMLElement && event.target.closest<HTMLElement>(".picker");
      if (root) handle(new Picker(root), event.target as HTMLElement, event);
    });
  }
  on("input", (picker) => picker.open());
  on("keydown", (picker, _, event) => picker.press(event));
  on("click", (picker, target) => picker.click(target));
  on("focusout", (picker) => picker.leave());
  // The focus stays in the box while a match is clicked.
  on("mousedown", (_, target, event) => target.closest("[role=listbox]") && event.preventDefault());

  document.addEventListener("change", ({ target }) => {
    const group = target instanceof HTMLInputElement && target.closest(".tick-boxes");
    if (!group) return;
    const ticked = [...group.querySelectorAll<HTMLInputElement>(":checked")].map((box) => box.value);
    setLines(find(group, "textarea", HTMLTextAreaElement), ticked);
  });
}
