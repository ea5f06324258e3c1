//! Every public feature at a small and a large size: `cargo bench -p dpnn-benches [-- FILTER]`.

mod files;
mod forecasting;
mod intervals;
mod networks;
mod regression;
mod stage_one;
mod stage_two;

use std::fmt::{Debug, Display};
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode};

fn main() {
    // Short measurements, so that the whole suite takes minutes.
    let criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    let mut suite = Suite(criterion.configure_from_args());
    intervals::run(&mut suite);
    networks::run(&mut suite);
    stage_one::run(&mut suite);
    stage_two::run(&mut suite);
    regression::run(&mut suite);
    forecasting::run(&mut suite);
    files::run(&mut suite);
    suite.0.final_summary();
}

struct Suite(Criterion);

impl Suite {
    /// Times `work` under the name `group/name/size`.
    fn time<T>(
        &mut self,
        group: &str,
        name: &str,
        size: impl Display,
        mut work: impl FnMut() -> T,
    ) {
        let mut group = self.0.benchmark_group(group);
        group.sampling_mode(SamplingMode::Flat);
        group.bench_function(BenchmarkId::new(name, size), |bencher| bencher.iter(&mut work));
    }

    /// Times work that can fail, and must not: a refusal would look fast.
    fn time_ok<T, E: Debug>(
        &mut self,
        group: &str,
        name: &str,
        size: impl Display,
        mut work: impl FnMut() -> Result<T, E>,
    ) {
        self.time(group, name, size, || work().expect("the benchmark's input is valid"));
    }
}
