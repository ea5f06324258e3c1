//! A progress bar on standard error. It shows only on a terminal, and only if the work takes long.

use std::{
    io::{IsTerminal, stderr},
    ops::ControlFlow,
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(300);
const FRAME: Duration = Duration::from_millis(100);

/// It clears itself when dropped.
pub(crate) struct Bar {
    bar: ProgressBar,
    /// Dropping the sender ends the thread that draws.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Bar {
    /// A bar for `steps` steps, or a spinner if their number is not known.
    pub(crate) fn new(work: &'static str, steps: Option<usize>) -> Self {
        let template = match steps {
            Some(_) => "{msg} [{bar:30}] {pos}/{len}, {eta} left",
            None => "{msg} {spinner} {elapsed}",
        };
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(
            steps.map(|steps| steps as u64),
            ProgressDrawTarget::hidden(),
        );
        let bar = bar.with_style(style.progress_chars("=> ")).with_message(work);
        let painter = stderr().is_terminal().then(|| {
            let (bar, (working, done)) = (bar.clone(), mpsc::channel());
            let goes_on = move |wait| done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            let paint = move || {
                if goes_on(PATIENCE) {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    while goes_on(FRAME) {
                        bar.tick();
                    }
                    bar.finish_and_clear();
                }
            };
            // Where no thread can be started, the work goes on without a bar.
            Some((working, thread::Builder::new().spawn(paint).ok()?))
        });
        Self { bar, painter: painter.flatten() }
    }

    pub(crate) fn step(&self) {
        self.bar.inc(1);
    }

    /// A [`step`](Self::step) of work that could be cancelled.
    pub(crate) fn go_on(&self) -> ControlFlow<()> {
        self.step();
        ControlFlow::Continue(())
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some((working, painter)) = self.painter.take() {
            drop(working);
            // A bar that could not be drawn is no reason to fail.
            let _ = painter.join();
        }
    }
}
