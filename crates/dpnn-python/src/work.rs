//! Running long work without the interpreter's lock, so that Ctrl-C still ends the call.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::{exceptions::PyRuntimeError, prelude::*};
use rayon::ThreadPoolBuilder;

/// How often the interpreter is asked whether a signal has come.
const POLL: Duration = Duration::from_millis(50);

/// Tells a job whether its caller still waits for it.
#[derive(Clone, Default)]
pub(crate) struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub(crate) fn check(&self) -> ControlFlow<()> {
        match self.0.load(Ordering::Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}

/// Runs `job` on this many `threads`, or one for each core. On a signal the call ends at once, and
/// the job at its next check.
///
/// Each call has a pool of its own: a shared one would have lost its threads in a forked child.
pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    threads: Option<usize>,
    job: impl FnOnce(&Interrupt) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let pool = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).panic_handler(drop);
    let pool = pool.build().map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    let (interrupt, (sender, mut receiver)) = (Interrupt::default(), mpsc::channel());
    let watched = interrupt.clone();
    pool.spawn(move || drop(sender.send(job(&watched))));
    loop {
        // A receiver may move to another thread but not be shared, hence the unique reference.
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(POLL)) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| interrupt.0.store(true, Ordering::Relaxed))?;
            }
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("dpnn failed by a fault of its own"));
            }
        }
    }
}
