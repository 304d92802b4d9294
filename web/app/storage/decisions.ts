import { changeRecord, readAll } from "./database";
import type { Decision } from "./records/jobs";
import { startingWith } from "./requests";

/** The user's decisions, oldest first. */
export const decisionsOf = async (userID: string): Promise<Decision[]> =>
  (await readAll("decisions", startingWith(userID))).sort((a, b) => a.at - b.at);

export const isUnderWay = ({ isSent, failure }: Decision): boolean => !isSent && !failure;

/** Whether the decision takes its report off the work list. */
export const isVerdict = ({ action, failure }: Decision): boolean => !failure && ["approve", "reject"].includes(action);

export const dropDecision = ({ userID, id }: Decision): Promise<void> =>
  changeRecord("decisions", [userID, id], () => undefined);
