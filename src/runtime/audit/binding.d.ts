declare module 'host:audit' {
  /** What a host can see, each with its subject and its detail. `explain/findings` reads them. */
  type Kind =
    | 'request' // the response; the method and the URL
    | 'request closed' // the response, which is unfinished; whether the program listens for that
    | 'request unanswered' // the response; whether its head was sent
    | 'stream made' // the stream
    | 'stream works' // the stream, whose own method is called next
    | 'stream stalled' // the stream; why
    | 'file begun' // one writer; the path
    | 'file shared' // the writer, which does no harm to others of its kind
    | 'file written' // the writer
    | 'store entered' // the AsyncLocalStorage; the store. Each makes the next context.
    | 'event over' // the event; its type
    | 'event used late'; // the event; the member

  /** Both exist only in an audited run, so that an ordinary one pays nothing. */
  export const mark: ((kind: Kind, subject: unknown, detail?: unknown) => void) | undefined;
  /** Calls a function of the library's once the run is over. */
  export const atEnd: ((look: () => void) => void) | undefined;
}
