//! Naming the job on a server's socket after the request that it brings.

use super::Tracer;
use crate::trace::JobKind;

impl Tracer {
    /// A server has read the head of a request. Any further one in the same job is an ellipsis.
    pub fn took_request(&mut self, request: &str) {
        let Some(job) = self.trace.running.filter(|&job| self.trace[job].kind == JobKind::Network)
        else {
            return;
        };
        let about = match self.trace.request_read_by(job) {
            Some(first) => format!("{} …", first.trim_end_matches(" …")),
            None => request.to_owned(),
        };
        self.trace[job].api = Some(self.trace.name(&about));
    }
}
