//! Work off the UI thread, which is cancelled when nobody wants its result any more.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use crate::control::Control;

/// Tells the UI thread that there is news, once it is connected.
#[derive(Clone, Default)]
pub struct Waker(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Waker {
    pub fn connect(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.get_or_init(|| Box::new(wake));
    }
}

pub struct Task<T> {
    result: Receiver<T>,
    pub control: Control,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(waker: &Waker, work: impl FnOnce(&Control) -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let (control, waker) = (Control::default(), waker.clone());
        let theirs = control.clone();
        thread::spawn(move || {
            if let (Ok(()), Some(wake)) = (sender.send(work(&theirs)), waker.0.get()) {
                wake();
            }
        });
        Self { result, control }
    }

    /// The result, if it comes within `patience`.
    pub fn wait(&self, patience: Duration) -> Option<T> {
        match self.result.recv_timeout(patience) {
            Ok(result) => Some(result),
            Err(RecvTimeoutError::Timeout) => None,
            // The task has panicked, and has said so. Unwinding saves the recording.
            Err(RecvTimeoutError::Disconnected) => std::panic::resume_unwind(Box::new(())),
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.control.cancel();
    }
}
