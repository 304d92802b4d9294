import { useState } from "react";
import { stored } from "../state";
import { changeSetting } from "../storage/database";
import type { Preferences } from "../storage/records/account";

export function usePreferences(): {
  values: Preferences;
  change(changed: Partial<Preferences>): void;
  replace(all: Preferences): void;
} {
  // Kept in state too, so that a control responds at once instead of after the write.
  const [values, setValues] = useState(stored.get().preferences);
  const replace = (preferences: Preferences): void => {
    setValues(preferences);
    // The space for maps is chosen elsewhere.
    void changeSetting("preferences", (now) => ({ ...preferences, mapMegabytes: now?.mapMegabytes }));
  };
  const change = (changed: Partial<Preferences>): void => replace({ ...values, ...changed });
  return { values, change, replace };
}
