/** Written for each run by `folder.rs`. */
declare const settings: {
  /** The folder that holds these files. */
  preload: string;
  /** The folder for the logs. */
  events: string;
  /** The folders that hold the user's own files. */
  roots: string[];
  segmentBytes: number;
  segmentsKept: number;
  /** Capture every stack, whatever it costs. */
  allLines: boolean;
  /** With `--steps`, the program that puts probes into a file. */
  prober: string | null;
  /** With `--shake` or `--seed`, what the delays are drawn from. */
  seed: number | null;
};
export = settings;
