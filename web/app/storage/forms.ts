import { read } from "./database";
import { settled } from "./requests";
import type { Schema } from "./schema";

/** The project id and the version of every stored set of forms. */
export const storedFormKeys = (): Promise<Schema["forms"]["key"][]> => read(({ forms }) => settled(forms.getAllKeys()));
