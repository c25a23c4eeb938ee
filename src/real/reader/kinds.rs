//! What the types that `async_hooks` reports mean.

use crate::trace::{JobKind, Queue};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind<'n> {
    pub job: JobKind,
    pub queue: Queue,
    pub life: Life,
    /// What its callback is about, where the call that made it does not say.
    pub event: &'n str,
    /// What the user knows it as.
    pub what: &'n str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    /// It joins its queue as it is made.
    Queued,
    /// It waits for one answer, which is sure to come.
    Request,
    /// Likewise, unless it finishes on the spot, as the synchronous calls of `crypto` do.
    MaybeRequest,
    /// It calls back any number of times, and no callback is known of before it comes.
    Source,
}

pub fn kind_of(name: &str) -> Kind<'_> {
    use JobKind::*;
    use Life::*;
    let (job, life, event, what) = match name {
        "TickObject" => (NextTick, Queued, "", ""),
        "Microtask" => (QueueMicrotask, Queued, "", ""),
        "Immediate" => (Immediate, Queued, "", ""),
        "Timeout" => (Timeout, Request, "", ""),
        "FSREQCALLBACK" | "FSREQPROMISE" | "FILEHANDLECLOSEREQ" => (Pool, Request, "fs", ""),
        "GETADDRINFOREQWRAP" | "GETNAMEINFOREQWRAP" => (Pool, Request, "dns.lookup", ""),
        "ZLIB" => (Pool, Source, "zlib", ""),
        "QUERYWRAP" => (Network, Request, "DNS answer", ""),
        "TCPCONNECTWRAP" | "PIPECONNECTWRAP" => (Network, Request, "connect", ""),
        "WRITEWRAP" | "UDPSENDWRAP" => (Network, MaybeRequest, "write", ""),
        "SHUTDOWNWRAP" => (Network, MaybeRequest, "shutdown", ""),
        "TCPSERVERWRAP" | "PIPESERVERWRAP" => (Network, Source, "connection", "net.Server"),
        "TCPWRAP" | "TLSWRAP" => (Network, Source, "data", "net.Socket"),
        "UDPWRAP" => (Network, Source, "message", "dgram.Socket"),
        "HTTPINCOMINGMESSAGE" => (Network, Source, "HTTP request", ""),
        "HTTPCLIENTREQUEST" => (Network, Source, "HTTP response", ""),
        "HTTP2SESSION" | "HTTP2STREAM" => (Network, Source, "HTTP/2", ""),
        "MESSAGEPORT" | "MessagePort" => (Message, Source, "message", "MessagePort"),
        "PIPEWRAP" | "Pipe" => (Event, Source, "pipe data", "pipe"),
        "TTYWRAP" => (Event, Source, "terminal input", "tty.ReadStream"),
        "PROCESSWRAP" => (Event, Source, "child's exit", "ChildProcess"),
        "WORKER" => (Event, Source, "worker's exit", "Worker"),
        "SIGNALWRAP" => (Event, Source, "signal", "signal listener"),
        "FSEVENTWRAP" | "STATWATCHER" => (Event, Source, "file change", "file watcher"),
        _ if name.ends_with("REQUEST") => (Pool, MaybeRequest, "crypto", ""),
        // An addon names its own.
        _ => (Event, Source, name, name),
    };
    let queue = match job {
        NextTick => Queue::NextTick,
        QueueMicrotask => Queue::Microtask,
        Immediate => Queue::Check,
        Timeout => Queue::Timers,
        _ => Queue::Poll,
    };
    Kind { job, queue, life, event, what: if what.is_empty() { name } else { what } }
}

/// The kind of each of a log's names, were it a type's.
pub struct Kinds<'n>(Vec<Kind<'n>>);

impl<'n> Kinds<'n> {
    pub fn new(names: &'n [String]) -> Self {
        Self(names.iter().map(|name| kind_of(name)).collect())
    }

    pub fn get(&self, id: u32) -> Kind<'n> {
        crate::real::log::row(&self.0, id).copied().unwrap_or_else(|| kind_of("I/O"))
    }
}
