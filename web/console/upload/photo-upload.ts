import { RequestError, request } from "../../shared/api";
import type { ReportDraft, ReportFeature } from "../../shared/api-types";
import { sendFile } from "../../shared/tus";
import { randomUUID } from "../../shared/uuid";

export interface Destination {
  uploads: string;
  reports: string;
}

export type ReportValues = Pick<ReportDraft, "fallback_title" | "form" | "form_version" | "fields">;

const retrySeconds = [1, 2, 4, 8];

/** Uploads one file and creates its report. It keeps its id and its upload URL, so a retry is always safe. */
export class PhotoUpload {
  private readonly id = randomUUID();
  private url?: string;
  private isUploaded = false;

  constructor(
    readonly file: File,
    private readonly values: ReportValues,
    private readonly destination: Destination,
  ) {}

  async send(onProgress: (bytes: number) => void, onRetry: (error: Error) => void): Promise<void> {
    for (const seconds of retrySeconds) {
      try {
        return await this.attempt(onProgress);
      } catch (error) {
        // A refused file must not lie on the server for a day.
        if (error instanceof RequestError && error.isRefusal && this.url)
          await fetch(this.url, { method: "DELETE", headers: { "Tus-Resumable": "1.0.0" } }).catch(() => undefined);
        if (!(error instanceof RequestError && error.isTransient)) throw error;
        if (error.code === "upload_unavailable") this.isUploaded = false;
        onRetry(error);
        await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
      }
    }
    await this.attempt(onProgress);
  }

  private async attempt(onProgress: (bytes: number) => void): Promise<void> {
    const { file, url } = this;
    const onCreated = (created: string): void => {
      this.url = created;
    };
    if (!this.isUploaded)
      await sendFile({ endpoint: this.destination.uploads, file, fileName: file.name, url, onCreated, onProgress });
    this.isUploaded = true;

    const response = await request(`${this.destination.reports}/${this.id}`, {
      method: "PUT",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...this.values, uploads: [this.url] }),
    });
    // A Wi-Fi login page also answers with 200.
    const receipt: Partial<ReportFeature> = await response.json().catch(() => ({}));
    if (receipt.id !== this.id) throw RequestError.unexpected(response.status);
  }
}
