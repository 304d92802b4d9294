import { type ReactNode, useId, useMemo, useState } from "react";
import type { FormField } from "../../shared/api-types";
import { linesOf } from "../../shared/field-values";
import { text } from "../text";
import { complaintAbout } from "../text/failures";
import { choiceNames, choicesNamed } from "../text/presets";
import { Picker } from "./Picker";
import type { Complaint } from "./rules";

/** The most choices that are shown as buttons. Longer lists get a search box. */
const maxButtons = 8;

interface Props {
  field: FormField;
  title: string;
  /** The value as typed text. */
  value: string;
  complaint?: Complaint;
  /** If false, an error shows only after the user has typed something and left the field. */
  showsAllErrors: boolean;
  isCarried?: boolean;
  /** Puts more around a box for one line of text. */
  frame?(box: ReactNode): ReactNode;
  read?(typed: string): string[];
  onChange(value: string): void;
}

/** One field of a form, with its label, help and error. */
export function Question(props: Props): JSX.Element {
  const { field, title, value, showsAllErrors, isCarried, read = linesOf, frame = (box) => box, onChange } = props;
  const id = useId();
  const [isBeingTyped, setBeingTyped] = useState(false);
  const [wantsOther, setWantsOther] = useState(false);
  // Memoised, because the picker caches a search index for each list.
  const named = useMemo(() => ({ ...field, choices: field.choices && choiceNames(field, field.choices) }), [field]);
  const complaint = showsAllErrors || (value && !isBeingTyped) ? props.complaint : undefined;
  const described = { id, "aria-describedby": `${id}-notes`, "aria-invalid": complaint ? true : undefined };
  const input = { ...described, "aria-required": field.is_required };
  const typing = {
    value,
    onBlur: () => setBeingTyped(false),
    onChange: ({ target }: { target: { value: string } }) => {
      setBeingTyped(true);
      onChange(target.value);
    },
  };
  const label = (
    <>
      {field.is_required ? text.report.required({ label: title }) : title}
      {field.is_private && <span className="tag"> {text.form.private}</span>}
    </>
  );
  const notes = (
    <div id={`${id}-notes`} className="notes">
      {complaint && <p className="complaint">{complaintAbout(title, complaint)}</p>}
      {isCarried && <small className="carried">{text.form.carried}</small>}
      {field.help && <small className="prose">{field.help}</small>}
    </div>
  );

  const buttons = wantsOther ? undefined : buttonsOf(field, named.choices);
  const [chosen, choose] = [linesOf(value), (values: string[]): void => onChange(values.join("\n"))];
  if (buttons) {
    const toggle = (choice: string): void => {
      if (chosen.includes(choice)) choose(chosen.filter((other) => other !== choice));
      else choose(field.kind === "choices" ? [...chosen, choice] : [choice]);
    };
    return (
      <fieldset className="field choices" tabIndex={-1} {...described}>
        <legend>{label}</legend>
        <div className="options">
          {[...new Set([...buttons.keys(), ...chosen])].map((choice) => (
            <button
              key={choice}
              type="button"
              className="button"
              aria-pressed={chosen.includes(choice)}
              onClick={() => toggle(choice)}
            >
              {buttons.get(choice) ?? choice}
            </button>
          ))}
          {field.allows_other_choices && (
            <button type="button" className="button" onClick={() => setWantsOther(true)}>
              {text.around.other}
            </button>
          )}
        </div>
        {notes}
      </fieldset>
    );
  }
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {field.choices ? (
        <Picker
          {...{ title, input, read }}
          field={named}
          chosen={choiceNames(field, chosen)}
          onChange={(names) => choose(choicesNamed(field, names))}
        />
      ) : field.kind === "long_text" ? (
        <textarea {...input} {...typing} />
      ) : (
        frame(<input {...input} {...typing} {...keyboardFor(field, value)} />)
      )}
      {notes}
    </div>
  );
}

/** The buttons' labels by value, or undefined for a field that is not answered with buttons. */
function buttonsOf(
  { kind, choices, allows_other_choices }: FormField,
  names?: string[],
): Map<string, string> | undefined {
  if (kind === "yes_no") return new Map(Object.entries({ yes: text.form.yes, no: text.form.no }));
  const isShort =
    choices && (!allows_other_choices || (kind === "choice" && choices.length > 0)) && choices.length <= maxButtons;
  return isShort ? new Map(choices.map((choice, index) => [choice, names?.[index] ?? choice])) : undefined;
}

function keyboardFor({ kind, minimum, maximum }: FormField, value: string): object {
  // An iPhone's decimal keyboard has no minus.
  if (kind === "number") return { inputMode: Number(minimum) >= 0 ? "decimal" : "text" };
  // A date control would hide text that was typed while the field was of another kind.
  return kind === "date" && /^(\d{4,}-\d\d-\d\d)?$/.test(value) ? { type: "date", min: minimum, max: maximum } : {};
}
