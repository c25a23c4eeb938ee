//! Work off the UI thread, which is cancelled when nobody wants its result any more.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use crate::control::Control;

const GRACE: Duration = Duration::from_millis(15);

/// How long to wait for a task.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    None,
    /// Through its first moments, so that the progress of quick work does not flash by.
    Grace,
    Endless,
}

/// Tells the UI thread that there is news, once it is connected.
#[derive(Clone, Default)]
pub struct Waker(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Waker {
    pub fn connect(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.get_or_init(|| Box::new(wake));
    }

    pub fn wake(&self) {
        if let Some(wake) = self.0.get() {
            wake();
        }
    }
}

pub struct Task<T> {
    result: Receiver<T>,
    pub control: Control,
    pub began: Instant,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(waker: &Waker, work: impl FnOnce(&Control) -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let (control, waker) = (Control::default(), waker.clone());
        let theirs = control.clone();
        thread::spawn(move || {
            if sender.send(work(&theirs)).is_ok() {
                waker.wake();
            }
        });
        Self { result, control, began: Instant::now() }
    }

    /// The result, if it comes in time.
    pub fn wait(&self, patience: Patience) -> Option<T> {
        let patience = match patience {
            Patience::None => Duration::ZERO,
            Patience::Grace => GRACE.saturating_sub(self.began.elapsed()),
            Patience::Endless => Duration::from_secs(u32::MAX.into()),
        };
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
