/** Node's timer functions, whatever the program has since put in their place. */
declare module 'host:originals' {
  type Timer = (...args: any[]) => any;
  export const setTimeout: Timer, setInterval: Timer, setImmediate: Timer;
  export const clearTimeout: Timer, clearInterval: Timer, clearImmediate: Timer;
}
