import { RequestError, request } from "../../shared/api";
import { changeSetting } from "../storage/database";
import { pruneJobCaches } from "../storage/job-caches";

export const api = "/api/v1";

export const authorisation = (token: string): Record<string, string> => ({ Authorization: `Bearer ${token}` });

/** Calls the JSON API. Only signing in and out uses cookies, because the console's session may be someone else's. */
export async function call<Reply>(
  token: string | undefined,
  method: string,
  path: string,
  body?: object,
): Promise<Reply> {
  const response = await request(api + path, {
    method,
    credentials: method !== "GET" && path.startsWith("/session") ? "same-origin" : "omit",
    headers: { "Content-Type": "application/json", ...(token ? authorisation(token) : {}) },
    body: JSON.stringify(body),
  });
  if (response.status === 204) return undefined as Reply;
  // A Wi-Fi login page also answers with 200.
  return response.json().catch(() => Promise.reject(RequestError.unexpected(response.status)));
}

/** Marks the account as expired if the error is a 401, and returns whether it was. */
export async function markIfExpired(error: unknown, token: string): Promise<boolean> {
  if (!(error instanceof RequestError && error.status === 401)) return false;
  await changeSetting("account", (account) => (account?.token === token ? { ...account, isExpired: true } : account));
  await pruneJobCaches();
  return true;
}
