import { useState } from "react";
import { stored } from "../state";
import { changeSetting } from "../storage/database";
import type { Preferences } from "../storage/records";

export function usePreferences(): {
  values: Preferences;
  change(changed: Partial<Preferences>): void;
  replace(all: Preferences): void;
} {
  // Held here too, so that a control answers at once and not after the write.
  const [values, setValues] = useState(stored.get().preferences);
  const replace = (preferences: Preferences): void => {
    setValues(preferences);
    void changeSetting("preferences", () => preferences);
  };
  const change = (changed: Partial<Preferences>): void => replace({ ...values, ...changed });
  return { values, change, replace };
}
