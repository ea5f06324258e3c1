//! What can be measured.

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Case {
    Add,
    Multiply,
    Divide,
    Dot,
    Exp,
    Tanh,
    ForwardBatch,
    ForwardOne,
    LmSmall,
    LmMedium,
    LmLarge,
    Minimax,
    /// One pass of backward linear relaxation
    Crown,
    /// From file to forecast, within the process
    Forecast,
    /// The same as whole processes, start-up included
    ForecastProcess,
    /// How tight `Network::bounds` gets, without a peer
    Bounds,
    /// The forecaster's times and sizes on typical jobs, without a peer
    Forecaster,
    /// Two threads against one, instead of against a peer
    Threads,
}

impl Case {
    pub(super) fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }
}
