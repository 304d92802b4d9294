import { RequestError, request } from "../../shared/api";
import { changeSetting } from "../storage/database";

export const api = "/api/v1";

export const authorisation = (token: string): Record<string, string> => ({ Authorization: `Bearer ${token}` });

/** A JSON call. It never acts by the console's cookie, which may be someone else's. */
export async function call<Reply>(
  token: string | undefined,
  method: string,
  path: string,
  body?: object,
): Promise<Reply> {
  const response = await request(api + path, {
    method,
    // Signing in takes the cookie that marks a known browser, which other people's wrong passwords cannot lock out.
    credentials: method === "POST" && path === "/session" ? "same-origin" : "omit",
    headers: { "Content-Type": "application/json", ...(token ? authorisation(token) : {}) },
    body: JSON.stringify(body),
  });
  if (response.status === 204) return undefined as Reply;
  // A Wi-Fi login page says 200 too.
  return response.json().catch(() => Promise.reject(RequestError.unexpected(response.status)));
}

/** Returns whether the error says that the sign-in has ended, and remembers it if so. */
export async function noteExpiry(error: unknown, token: string): Promise<boolean> {
  if (!(error instanceof RequestError && error.status === 401)) return false;
  await changeSetting("account", (account) => (account?.token === token ? { ...account, isExpired: true } : account));
  return true;
}
