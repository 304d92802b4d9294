import { Observable } from "../observable";

/** The id of the report on this phone whose sheet is open. */
export const openedReport = new Observable<string | undefined>(undefined);
