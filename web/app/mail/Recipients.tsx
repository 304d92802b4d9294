import { useEffect, useState } from "react";
import { changeRecord, readRecord } from "../storage/database";
import { text } from "../text";
import { Field } from "../ui/Field";

const maxRecent = 8;

export const addressesIn = (typed: string): string[] => typed.split(/[\s,;]+/).filter(Boolean);

export function rememberRecipients(userID: string, addresses: string[]): Promise<void> {
  return changeRecord("recipients", userID, (earlier) => ({
    userID,
    addresses: [...new Set([...addresses, ...(earlier?.addresses ?? [])])].slice(0, maxRecent),
  }));
}

/** The input for recipients, with buttons for recent addresses. */
export function Recipients(props: { userID: string; value: string; onChange(value: string): void }): JSX.Element {
  const { userID, value, onChange } = props;
  const [recent, setRecent] = useState<string[]>();
  useEffect(() => void readRecord("recipients", userID).then((stored) => setRecent(stored?.addresses)), [userID]);
  const chosen = addressesIn(value);
  const toggle = (address: string): void =>
    onChange(
      (chosen.includes(address) ? chosen.filter((other) => other !== address) : [...chosen, address]).join(", "),
    );

  return (
    <div className="field">
      <Field
        label={text.mail.recipients}
        inputMode="email"
        autoCapitalize="none"
        spellCheck={false}
        required
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      <small>{text.mail.recipientsHelp}</small>
      {recent && (
        <ul className="options" aria-label={text.mail.recent}>
          {recent.map((address) => (
            <li key={address}>
              <button
                type="button"
                className="button"
                aria-pressed={chosen.includes(address)}
                onClick={() => toggle(address)}
              >
                {address}
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
