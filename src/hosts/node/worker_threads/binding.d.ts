declare module 'host:ports' {
  /** A farewell tells a port that the other side has closed. */
  export function post(port: number, name: string, isFarewell: boolean, deliver: () => void): void;
  /** The port has just been made, or received in a message. */
  export function welcome(port: number): void;
  /** The port whose messages poll is delivering. */
  export function visited(): number | undefined;
  export function setStarted(port: number, isStarted: boolean): void;
  export function dropOldest(port: number): void;
}
