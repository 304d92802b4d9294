import type { Person } from "../../shared/api-types";

/** What members call a person. The server gives a real name only to those who may know it. */
export const nameOf = ({ name, real_name }: Pick<Person, "name" | "real_name">): string => real_name || name;
