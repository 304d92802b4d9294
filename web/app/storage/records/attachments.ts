// The records of videos and documents, which are too large to be held in memory.
import type { Settings } from "./account";
import type { Destination, Observation } from "./reports";

/** A piece of a video or a document. */
export interface FilePart {
  fileID: string;
  /** The offset after its last byte. As the key, it finds the part that holds any offset. */
  end: number;
  bytes: ArrayBuffer;
  /** How long the recording was when this part came. */
  seconds?: number;
}

/** Where a user's chain of captures stood at some moment. */
export interface ChainState {
  serverTime?: Settings["serverTime"];
  /** The number of the last capture. */
  last: number;
}

/** All that is known when a recording starts, and so all that is needed to finish it after the app was killed. */
export interface RecordingStart {
  observation: Observation;
  destination: Destination;
  chain: ChainState;
  mediaType: string;
  poster?: ArrayBuffer;
}

/** A file whose parts are being stored, and which no report holds yet. */
export interface IncomingFile {
  id: string;
  userID: string;
  /** Missing for a picked file, whose copy is of no use unless it is whole. */
  recording?: RecordingStart;
}
