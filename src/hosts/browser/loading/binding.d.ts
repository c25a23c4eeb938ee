declare module 'host:loading' {
  /** A script has a `range` of the page, the `address` that it came from, or neither. */
  export interface Script {
    text: string;
    range?: number[];
    address?: string;
  }

  export type Milestone = 'interactive' | 'DOMContentLoaded' | 'complete';

  /** Whether the schedule has the parser take a break here. */
  export function isParserPaused(): boolean;
  export function milestone(): Milestone | undefined;
  /** Whether a snippet that is only a script is at its top level. */
  export function isLoneScriptRunning(): boolean;
  export function reach(milestone: import('host:loading').Milestone): void;
  /** The body of each `<script>` in the page's source. */
  export function inlineScripts(): Script[];
  /** The code of the `nth` such attribute in the source, with probes. */
  export function probeHandler(name: string, code: string, nth: number): string | undefined;
  export function runScript(script: Script): void;
  export function runModule(script: Script): void;
}
