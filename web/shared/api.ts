import type { Problem } from "./api-types";

/** What a refusal is worded from, in a language other than English. */
export type Reasoned = Pick<Problem, "reason" | "arguments">;

/** An error response from the server, or a network failure, which has status 0. */
export class RequestError extends Error {
  reason?: string;
  arguments?: Record<string, string>;

  constructor(
    message: string,
    readonly status: number,
    readonly code?: string,
    /** The API's name for the invalid field. */
    readonly field?: string,
    /** Whether a retry may work. Only Trigpoint's own errors are final, not those of a proxy or a Wi-Fi login page. */
    readonly isTransient = status !== 401,
  ) {
    super(message);
  }

  /** True if neither retrying nor signing in again will help. */
  get isRefusal(): boolean {
    return !this.isTransient && this.status !== 401;
  }

  /** The error as plain data, which can be stored. */
  get record(): Pick<RequestError, "status" | "code" | "message" | "field"> & Reasoned {
    const { status, code, message, field, reason } = this;
    return { status, code, message, field, reason, arguments: this.arguments };
  }

  static unreachable(): RequestError {
    return new RequestError("The server cannot be reached.", 0);
  }

  /** The error for a response that did not come from Trigpoint. */
  static unexpected(status = 200): RequestError {
    return new RequestError(`The server gave an unexpected answer (${status}).`, status);
  }

  static from(status: number, body: string): RequestError {
    try {
      const problem: Partial<Problem> = JSON.parse(body);
      if (problem.detail) {
        const error = new RequestError(problem.detail, status, problem.code, problem.field, problem.may_retry);
        return Object.assign(error, { reason: problem.reason, arguments: problem.arguments });
      }
    } catch {
      // Not a problem from Trigpoint: a proxy's error page, say.
    }
    return RequestError.unexpected(status);
  }
}

let retryAfter = 0;

/** Delays all later requests after a 503. A 429 does not, because a rate limit applies to only one kind of request. */
export function recordRetryAfter(status: number, seconds: string | null): void {
  if (status === 503) retryAfter = performance.now() + Math.min(Number(seconds) || 0, 60) * 1000;
}

/** Resolves once the `Retry-After` delay has passed. */
export async function serverReady(): Promise<void> {
  const delay = retryAfter - performance.now();
  if (delay > 0) await new Promise((resolve) => setTimeout(resolve, delay));
}

const READ_ATTEMPTS = 4;

/**
 * Fetches, and throws a `RequestError` on failure. It times out after two minutes, unless the caller gives a signal.
 * A GET that the server is too busy for is sent again a few times.
 */
export async function request(url: string, options: RequestInit = {}): Promise<Response> {
  const attempts = (options.method ?? "GET") === "GET" ? READ_ATTEMPTS : 1;
  for (let attempt = 1; ; attempt++) {
    try {
      return await requestOnce(url, options);
    } catch (error) {
      if (attempt === attempts || !(error instanceof RequestError) || error.code !== "overloaded") throw error;
    }
  }
}

async function requestOnce(url: string, options: RequestInit): Promise<Response> {
  await serverReady();
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), 120_000);
  const response = await fetch(url, { signal: timeout.signal, ...options }).catch((error: unknown) => {
    throw options.signal?.aborted ? error : RequestError.unreachable();
  });
  recordRetryAfter(response.status, response.headers.get("Retry-After"));
  if (!response.ok) throw RequestError.from(response.status, await response.text());
  return response;
}

export async function fetchJSON<Reply>(url: string, options?: RequestInit): Promise<Reply> {
  return (await request(url, options)).json();
}

/** Wraps `load` so that each call cancels the one before it, and an old answer cannot overwrite a newer one. */
export function latestOnly(
  load: (signal: AbortSignal) => Promise<void>,
  onError: (error: Error) => void,
): () => Promise<void> {
  let current: AbortController | undefined;
  return () => {
    current?.abort();
    current = new AbortController();
    const { signal } = current;
    return load(signal).catch((error: Error) => {
      if (!signal.aborted) onError(error);
    });
  };
}
