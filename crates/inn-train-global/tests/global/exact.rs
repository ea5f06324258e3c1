use std::ops::ControlFlow;

use inn_train_global::inn_model::StopReason;
use inn_train_global::{Exact, Extension, Optimality};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// The optima come from SciPy's HiGHS and from Clarabel, each run on all 27 sign cases.
#[test]
fn reaches_the_reference_optima_from_any_start() {
    let data = reference();
    let problems = [
        (Exact::inclusion(tolerance(0.001)), 3.025297, 1e-6),
        (Exact::inclusion(tolerance(0.01)), 2.295434, 1e-6),
        (Exact::minimax(), 0.1282921, 1e-7),
    ];
    for (settings, optimum, allowed) in problems {
        for start in [[0.0; 4], [1.0, -2.0, 3.0, -4.0]] {
            let trained = settings.train(&linear(&start), &data).unwrap();
            assert!((trained.report.loss - optimum).abs() < allowed, "{:?}", trained.report);
            assert_eq!(trained.optimality, Optimality::Proved);
            assert_eq!((trained.report.stop, trained.report.epochs), (StopReason::Converged, 27));
        }
    }
}

#[test]
fn negated_units_and_other_target_units_keep_the_optimum() {
    let data = reference();
    let negated = IntervalMatrix::new(-data.inputs().upper(), -data.inputs().lower()).unwrap();
    for (factor, offset) in [(1.0, 0.0), (1e-200, 0.0), (1e200, 0.0), (1.0, 1e5)] {
        let moved = |bounds: &DMatrix<f64>| bounds.map(|y| factor * y + offset);
        let targets =
            IntervalMatrix::new(moved(data.targets().lower()), moved(data.targets().upper()));
        let data = Dataset::new(negated.clone(), targets.unwrap()).unwrap();
        let trained = Exact::minimax().train(&linear(&[0.0; 4]), &data).unwrap();
        assert!((trained.report.loss / factor - 0.1282921).abs() < 1e-7, "{:?}", trained.report);
        assert_eq!(trained.optimality, Optimality::Proved);
    }
}

#[test]
fn tiny_units_under_large_weights_keep_the_optimum() {
    let data = reference();
    let tiny =
        IntervalMatrix::new(data.inputs().lower() * 1e-13, data.inputs().upper() * 1e-13).unwrap();
    let data = Dataset::new(tiny, data.targets().clone()).unwrap();
    let trained = Exact::minimax().train(&linear(&[1e15, -1e15, 1e15, 0.0]), &data).unwrap();
    assert!((trained.report.loss - 0.1282921).abs() < 1e-7, "{:?}", trained.report);
}

/// By Chebyshev's theorem, the best polynomial of degree 4 misses x⁵ on [−1, 1] by 2⁻⁴. A band that
/// holds x⁵ and lies within t of it has a middle within t/2, so t is twice that.
#[test]
fn finds_chebyshevs_band_on_many_samples() {
    let x = |row: usize| (row as f64 / 5000.0 * std::f64::consts::PI).cos();
    let powers = DMatrix::from_fn(5001, 4, |row, power| x(row).powi(power as i32 + 1));
    let data =
        Dataset::from_points(powers, DMatrix::from_fn(5001, 1, |row, _| x(row).powi(5))).unwrap();
    let trained = Exact::minimax().train(&linear(&[0.0; 5]), &data).unwrap();
    assert!((trained.report.loss - 0.125).abs() < 1e-7, "{:?}", trained.report);
    assert_eq!((trained.optimality, trained.report.epochs), (Optimality::Proved, 1));
}

#[test]
fn proves_the_optimum_on_nearly_collinear_units() {
    let data = random_data(1, 3000, 1, 0.0);
    let network = random_network(&data, &[30], Activation::Logistic, true, 1);
    let flat: Vec<f64> = network.parameters().iter().map(|weight| 0.05 * weight).collect();
    let network = network.with_parameters(&flat).unwrap();
    for settings in [Exact::minimax(), Exact::inclusion(tolerance(0.001))] {
        assert_eq!(settings.train(&network, &data).unwrap().optimality, Optimality::Proved);
    }
}

/// Two groups of 101 targets, 0 to 100 and three times that, each with a unit of its own. The best
/// bounds at level 0.9 are each group's sixth target from the end.
#[test]
fn the_quantile_loss_finds_sample_quantiles() {
    let group = DMatrix::from_fn(202, 1, |row, _| (row / 101) as f64);
    let targets = DMatrix::from_fn(202, 1, |row, _| (row % 101 * (1 + row / 101 * 2)) as f64);
    let data = Dataset::from_points(group, targets).unwrap();
    let trained = Exact::quantile(0.9).train(&linear(&[0.0; 2]), &data).unwrap();
    let outputs = trained.network.predict(data.inputs()).unwrap();
    for (row, lower, upper) in [(0, 5.0, 95.0), (101, 15.0, 285.0)] {
        let output = outputs.get(row, 0).unwrap();
        assert!(output.hausdorff(Interval::new(lower, upper).unwrap()) < 1e-3, "{output}");
    }
    // Each side of the first group costs 0.05·(1 + … + 95) + 0.95·(1 + … + 5) = 242.25.
    assert!((trained.report.loss - 8.0 * 242.25).abs() < 1e-4, "{:?}", trained.report);
    assert_eq!(trained.optimality, Optimality::Proved);
}

/// On this problem, Mehrotra's corrector alone repeats four points for ever.
#[test]
fn the_solver_does_not_cycle() {
    let data = random_data(108, 50, 1, 0.05);
    let network =
        degenerate(&random_network(&data, &[1], Activation::Logistic, false, 108), 0.01, false);
    let trained = Exact::inclusion(tolerance(0.1)).train(&network, &data).unwrap();
    assert_eq!(trained.optimality, Optimality::Proved);
}

#[test]
fn outputs_are_solved_independently() {
    let data = random_data(2, 80, 2, 0.05);
    let network = random_network(&data, &[3], Activation::Logistic, false, 2);
    let units = network.last_layer_inputs(data.inputs()).unwrap();
    let alone = |output: usize| {
        let targets =
            IntervalMatrix::from_fn(80, 1, |row, _| data.targets().get(row, output).unwrap());
        let data = Dataset::new(units.clone(), targets).unwrap();
        Exact::inclusion(tolerance(0.01)).train(&linear(&[0.0; 4]), &data).unwrap().report.loss
    };
    let both = Exact::inclusion(tolerance(0.01)).train(&network, &data).unwrap();
    assert!((both.report.loss - alone(0) - alone(1)).abs() < 1e-5);
    assert_eq!(both.optimality, Optimality::Proved);
}

#[test]
fn claims_no_proof_for_straddling_units_or_untried_cases() {
    let data = random_data(3, 60, 1, 0.3);
    let straddling = random_network(&data, &[2], Activation::Tanh, false, 3);
    let trained = Exact::minimax().train(&straddling, &data).unwrap();
    assert_eq!(trained.optimality, Optimality::Unproved);

    let search = |cases| {
        Exact { cases, ..Exact::minimax() }.train(&linear(&[0.0; 4]), &reference()).unwrap()
    };
    let (first, searched) = (search(1), search(26));
    assert_eq!((first.optimality, first.report.stop), (Optimality::Unproved, StopReason::Epochs));
    assert_eq!(
        (searched.optimality, searched.report.stop),
        (Optimality::Unproved, StopReason::Converged)
    );
    assert!(searched.report.loss < first.report.loss);
}

#[test]
fn a_failed_solver_falls_back_to_an_including_network() {
    let data = random_data(4, 200, 1, 0.0);
    let network = random_network(&data, &[8], Activation::Tanh, false, 4);
    for settings in [Exact::minimax(), Exact::inclusion(tolerance(0.01))] {
        let best = settings.train(&network, &data).unwrap().network;
        let trained = Exact { iterations: 1, ..settings }.train(&best, &data).unwrap();
        assert_eq!(trained.optimality, Optimality::Fallback);
        assert!(includes_all(&trained.network, &data));
    }
}

#[test]
fn a_cancelled_run_still_includes_every_target() {
    let data = random_data(5, 50, 2, 0.1);
    let network = random_network(&data, &[3], Activation::Logistic, false, 5);
    let trained = Exact::minimax().train_with(&network, &data, |_| ControlFlow::Break(())).unwrap();
    assert_eq!((trained.report.stop, trained.report.epochs), (StopReason::Cancelled, 1));
    assert_eq!(trained.optimality, Optimality::Unproved);
    assert!(includes_all(&trained.network, &data));
}

#[test]
fn constant_targets_are_met() {
    for value in [0.0, -7.5, 1e12] {
        let inputs = random_data(6, 30, 1, 0.1).inputs().clone();
        let targets = IntervalMatrix::from_points(DMatrix::repeat(30, 1, value)).unwrap();
        let data = Dataset::new(inputs, targets).unwrap();
        let network = random_network(&data, &[2], Activation::Logistic, false, 6);
        let trained = Exact::minimax().train(&network, &data).unwrap();
        assert!(includes_all(&trained.network, &data));
        assert!(trained.report.loss < 1e-9 * value.abs().max(1.0), "{:?}", trained.report);
    }
}

#[test]
fn gives_the_same_bits_on_one_thread_and_on_three() {
    let data = random_data(7, 9000, 1, 0.0);
    let network = random_network(&data, &[10], Activation::Tanh, true, 7);
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        last_weights(&pool.install(|| Exact::minimax().train(&network, &data)).unwrap().network)
    };
    assert_eq!(on(1), on(3));
}

/// Multiplies the first layer's weights by `gain`, and makes its last unit a copy of its first.
fn degenerate(network: &Network, gain: f64, twin: bool) -> Network {
    let first = &network.layers()[0];
    let (rows, count) = (first.inputs() + 1, (first.inputs() + 1) * first.units());
    let mut weights = network.parameters();
    weights[..count].iter_mut().for_each(|weight| *weight *= gain);
    if twin {
        weights.copy_within(..rows, count - rows);
    }
    network.with_parameters(&weights).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn minimax_includes_every_target(
        seed: u64,
        samples in 1..150_usize,
        outputs in 1..3_usize,
        width in prop::sample::select(vec![0.0, 1e-9, 0.01, 0.5]),
        hidden in prop::collection::vec(1..7_usize, 1..3),
        activation in prop::sample::select(Activation::ALL.to_vec()),
        direct_links: bool,
        // A small gain makes the units collinear, and a large one saturates them.
        gain in prop::sample::select(vec![0.0, 1e-6, 0.01, 1.0, 50.0, 1e4]),
        twin: bool,
    ) {
        let data = random_data(seed, samples, outputs, width);
        let network = random_network(&data, &hidden, activation, direct_links, seed);
        let network = degenerate(&network, gain, twin);
        let trained = Exact { cases: 27, ..Exact::minimax() }.train(&network, &data).unwrap();
        prop_assert!(includes_all(&trained.network, &data));
        prop_assert_ne!(trained.optimality, Optimality::Fallback);
    }

    #[test]
    fn the_optimum_is_proved_and_never_above_the_extension(
        seed: u64,
        samples in 1..60_usize,
        units in 1..4_usize,
        gain in prop::sample::select(vec![0.01, 1.0, 50.0]),
        n in prop::sample::select(vec![1e-6, 0.001, 0.1]),
    ) {
        let data = random_data(seed, samples, 1, 0.05);
        let network = random_network(&data, &[units], Activation::Logistic, false, seed);
        let network = degenerate(&network, gain, false);
        let exact = Exact::inclusion(tolerance(n)).train(&network, &data).unwrap();
        let extension = Extension { tolerance: tolerance(n), increment: 0.001 };
        let extended = extension.train(&network, &data).unwrap();
        let minimax = Exact::minimax().train(&network, &data).unwrap();
        prop_assert_eq!(exact.optimality, Optimality::Proved);
        prop_assert_eq!(minimax.optimality, Optimality::Proved);
        prop_assert!(exact.report.loss <= extended.report.loss + 1e-6);
        prop_assert!((exact.report.loss - inclusion_loss(&exact.network, &data, n)).abs() < 1e-9);
    }
}
