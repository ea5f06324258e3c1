//! The caller's callback, which all networks of a fit share.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use inn_model::Progress;

type Callback<'a> = &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync);

pub(in crate::regression) struct Watch<'a> {
    callback: Callback<'a>,
    /// The epochs of all networks so far, or none once the fit is cancelled.
    epochs: Mutex<Option<usize>>,
}

impl<'a> Watch<'a> {
    pub(in crate::regression) fn new(callback: Callback<'a>) -> Self {
        Self { callback, epochs: Mutex::new(Some(0)) }
    }

    /// A trainer's callback. The lock keeps the calls in the order of their counts.
    pub(super) fn epoch(&self, progress: Progress) -> ControlFlow<()> {
        let mut epochs = self.epochs();
        let goes_on =
            |&epoch: &usize| (self.callback)(Progress { epoch, ..progress }).is_continue();
        *epochs = epochs.map(|epochs| epochs + 1).filter(goes_on);
        if epochs.is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    pub(in crate::regression) fn cancelled(&self) -> bool {
        self.epochs().is_none()
    }

    fn epochs(&self) -> MutexGuard<'_, Option<usize>> {
        self.epochs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
