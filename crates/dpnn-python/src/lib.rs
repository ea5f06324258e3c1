//! `dpnn._native`: the library's calls, on columns of NumPy arrays. `python/dpnn` makes them from
//! data frames, and `_native.pyi` there lists what this module holds.
#![cfg(feature = "extension")]

mod columns;
mod errors;
mod files;
mod forecast;
mod keywords;
mod regression;
mod remarks;
mod source;
mod work;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        files::{Lock, write},
        forecast::{Panel, backtest, plot_backtest, read},
        regression::Regressor,
        remarks::Remarks,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
