import type { Problem } from "./api-types";

/** The server's refusal, or a failure on the way to it, which has status 0. */
export class RequestError extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly code?: string,
    /** What was invalid, as the API names it. The message begins with it. */
    readonly field?: string,
    /** Whether trying again may work. Only Trigpoint's own word is final, not a proxy's or a Wi-Fi login page's. */
    readonly isTransient = status !== 401,
  ) {
    super(message);
  }

  /** Neither waiting nor signing in again will help. */
  get isRefusal(): boolean {
    return !this.isTransient && this.status !== 401;
  }

  static unreachable(): RequestError {
    return new RequestError("The server cannot be reached.", 0);
  }

  /** Something other than Trigpoint has answered. */
  static unexpected(status = 200): RequestError {
    return new RequestError(`The server gave an unexpected answer (${status}).`, status);
  }

  static from(status: number, body: string): RequestError {
    try {
      const problem: Partial<Problem> = JSON.parse(body);
      if (problem.detail)
        return new RequestError(problem.detail, status, problem.code, problem.field, problem.may_retry);
    } catch {
      // Not a problem from Trigpoint: a proxy's error page, say.
    }
    return RequestError.unexpected(status);
  }
}

let quietUntil = 0;

/** Notes that the server is overloaded, or its database away. A rate limit concerns only its own kind of request. */
export function heedRetryAfter(status: number, seconds: string | null): void {
  if (status === 503) quietUntil = performance.now() + Math.min(Number(seconds) || 0, 60) * 1000;
}

/** Resolves once the server is ready to be asked again. */
export async function serverReady(): Promise<void> {
  const delay = quietUntil - performance.now();
  if (delay > 0) await new Promise((resolve) => setTimeout(resolve, delay));
}

/** Unless the caller brings a signal of its own, it gives up after two minutes. */
export async function request(url: string, options: RequestInit = {}): Promise<Response> {
  await serverReady();
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), 120_000);
  const response = await fetch(url, { signal: timeout.signal, ...options }).catch((error: unknown) => {
    throw options.signal?.aborted ? error : RequestError.unreachable();
  });
  heedRetryAfter(response.status, response.headers.get("Retry-After"));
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
