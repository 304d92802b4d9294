import { type InputHTMLAttributes, type KeyboardEvent, useEffect, useId, useRef, useState } from "react";
import type { FormField } from "../../shared/api-types";
import { search } from "../../shared/choice-search";
import { text } from "../text";
import { Icon } from "../ui/Icon";

/** The most options that are rendered, so that long lists stay fast. */
const maxShown = 30;
const words = text.form.picker;

interface Props {
  field: FormField;
  title: string;
  chosen: string[];
  input: InputHTMLAttributes<HTMLInputElement>;
  /** Parses typed text into choices, by Core's rules. */
  read(typed: string): string[];
  onChange(chosen: string[]): void;
}

/** An ARIA combobox for one or several choices from a long or open list. */
export function Picker({ field, title, chosen, input, read, onChange }: Props): JSX.Element {
  const { choices = [], allows_other_choices: isOpenList } = field;
  const isMultiple = field.kind === "choices";
  const [query, setQuery] = useState<string>();
  const [isOpen, setOpen] = useState(false);
  const [active, setActive] = useState(-1);
  const [listID, box] = [useId(), useRef<HTMLInputElement>(null)];

  const typed = query?.trim() ?? "";
  const matches = isOpen ? search(choices, typed).filter((choice) => !isMultiple || !chosen.includes(choice)) : [];
  const listed = matches.slice(0, maxShown);
  const options = isOpenList && typed && matches[0] !== typed && isOpen ? [...listed, typed] : listed;

  useEffect(
    () => void document.getElementById(`${listID}-${active}`)?.scrollIntoView({ block: "nearest" }),
    [listID, active],
  );

  // Scroll the field to the top, because the keyboard covers the lower half. There is room only while the list is open.
  useEffect(() => {
    if (isOpen && choices.length > 0) box.current?.closest(".field")?.scrollIntoView({ block: "start" });
  }, [isOpen, choices.length, options.length > 0]);

  const close = (): void => {
    setQuery(undefined);
    setOpen(false);
    setActive(-1);
  };
  const choose = (values: string[]): void => {
    onChange(isMultiple ? [...new Set([...chosen, ...values])] : values);
    close();
  };
  const take = (index: number): void => choose(index < listed.length ? listed.slice(index, index + 1) : read(typed));
  // Text left in the box is taken as a choice, so that it is validated instead of silently dropped.
  const leave = (): void => (query === undefined ? close() : choose(read(typed)));
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.nativeEvent.isComposing) return;
    if (step) {
      setOpen(true);
      setActive(isOpen ? Math.max(0, Math.min(active + step, options.length - 1)) : 0);
    } else if (event.key === "Enter") {
      if (options[active] !== undefined) take(active);
      else if (listed.length === 1 && typed && !isOpenList) take(0);
      else leave();
    } else if (event.key === "Escape" && isOpen) close();
    else return;
    event.preventDefault();
  };

  return (
    <div className="picker">
      {isMultiple && chosen.length > 0 && (
        <ul className="options">
          {chosen.map((choice) => (
            <li key={choice}>
              <button
                type="button"
                className="button chosen"
                aria-label={words.remove({ choice })}
                onClick={() => onChange(chosen.filter((other) => other !== choice))}
              >
                {choice}
                <Icon name="close" />
              </button>
            </li>
          ))}
        </ul>
      )}
      <input
        {...input}
        ref={box}
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={options.length > 0}
        aria-controls={listID}
        aria-activedescendant={options[active] === undefined ? undefined : `${listID}-${active}`}
        autoComplete="off"
        autoCapitalize="none"
        placeholder={choices.length === 0 ? words.add : isOpenList ? words.searchOrAdd : words.search}
        value={query ?? (isMultiple ? "" : (chosen[0] ?? ""))}
        onChange={({ target }) => {
          setQuery(target.value);
          setOpen(true);
          setActive(-1);
        }}
        onClick={() => setOpen(true)}
        onBlur={leave}
        onKeyDown={onKeyDown}
      />
      {/* The focus stays in the box, which handles the keys. */}
      <div className="suggestions" hidden={!isOpen || options.length + choices.length === 0}>
        <div
          id={listID}
          role="listbox"
          tabIndex={-1}
          aria-label={title}
          hidden={options.length === 0}
          onMouseDown={(event) => event.preventDefault()}
        >
          {options.map((option, index) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents: see above.
            <div
              key={index < listed.length ? option : ""}
              id={`${listID}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onClick={() => take(index)}
            >
              {index < listed.length ? option : words.other({ typed: option })}
            </div>
          ))}
        </div>
        <output hidden={choices.length === 0}>{isOpen && tally(listed.length, matches.length)}</output>
      </div>
    </div>
  );
}

const tally = (shown: number, all: number): string =>
  all === 0 ? words.none : all > shown ? words.some({ shown, all }) : words.all({ count: all });
