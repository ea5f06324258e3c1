use astro_float::{BigFloat, RoundingMode};

use super::oracle::big;
use super::random::Random;
use super::{interval, on_every_level};
use crate::{Affine, Batch, Chain, Interval, IntervalMatrix, Line, Relaxation};

/// Enough bits that the oracle's own rounding is far below any margin of the chain's.
const BITS: usize = 1024;

fn mul_add(a: &BigFloat, b: f64, c: &BigFloat) -> BigFloat {
    a.mul(&big(b), BITS, RoundingMode::ToEven).add(c, BITS, RoundingMode::ToEven)
}

/// Maps, and after each but the last the two lines of each value.
struct Case {
    inputs: Vec<Interval>,
    weights: Vec<IntervalMatrix>,
    lines: Vec<Vec<[Line; 2]>>,
}

impl Case {
    /// Most lines and weights have no width, so that only rounding separates bound and truth.
    fn new(random: &mut Random) -> Self {
        let size = random.pick(&[1.0, 1.0, 1e-9, 1e100, 1e-300]);
        let (count, spread) = (random.pick(&[1, 3, 9]), random.pick(&[0.0, 1e-15, 1.0]));
        let inputs: Vec<_> = random.matrix((1, count), size, spread).iter().collect();
        let (depth, gap) = (random.pick(&[1, 2, 4]), random.pick(&[0.0, 0.0, 0.3]));
        let (mut weights, mut lines, mut width) = (Vec::new(), Vec::new(), count);
        for layer in 1..=depth {
            let links = if layer == depth && depth > 1 { random.pick(&[0, count]) } else { 0 };
            let sums = random.pick(&[1, 2, 5, 7, 14]);
            let (scale, spread) =
                (random.pick(&[1.0, 1.0, 1.0, 1e120, 1e-170]), gap * random.pick(&[0.0, 1.0]));
            weights.push(random.matrix((width + links + 1, sums), scale, spread));
            let mut pair = |_| {
                let line = Line { slope: random.within(2.0), intercept: random.within(size) };
                let above = Line { intercept: line.intercept + gap * size, ..line };
                random.pick(&[[line, above], [line, above], [Line::default(); 2]])
            };
            lines.push((0..sums).map(&mut pair).collect());
            width = sums;
        }
        lines.pop();
        Self { inputs, weights, lines }
    }

    /// The peak and the slopes of each plane.
    fn planes(&self) -> Vec<(f64, Vec<f64>)> {
        let maps: Vec<_> = self.weights.iter().map(|w| Affine::new(w).unwrap()).collect();
        let (mut chain, mut values, mut sums) =
            (Chain::default(), Batch::default(), Batch::default());
        chain.start(&self.inputs);
        values.set_row(&self.inputs);
        for (map, lines) in maps.iter().zip(&self.lines) {
            chain.push(map).unwrap();
            map.apply_to(&values, &mut sums).unwrap();
            let relax = |(z, &[lower, upper]): (Interval, &[Line; 2])| Relaxation {
                lower,
                upper,
                range: lower.at(z).hull(upper.at(z)),
            };
            let relaxations: Vec<_> = sums.iter().zip(lines).map(relax).collect();
            values.set_from_fn(1, lines.len(), |_, at| relaxations[at].range);
            chain.relax(&relaxations).unwrap();
        }
        chain.push(&maps[maps.len() - 1]).unwrap();
        let columns: Vec<_> = (0..self.weights[maps.len() - 1].ncols()).collect();
        let planes = chain.bound(&columns).unwrap().iter().flatten();
        let slopes = |plane: crate::Plane<'_>| {
            plane
                .slopes
                .iter()
                .map(move |&slope| if plane.peak.is_finite() { slope } else { 0.0 })
                .collect()
        };
        planes.map(|plane| (plane.peak, slopes(plane))).collect()
    }

    /// The last map's exact sums at `point`, for one draw of the weights and of the lines.
    fn draw(&self, point: &[f64], random: &mut Random) -> Vec<BigFloat> {
        let mut values: Vec<_> = point.iter().map(|&x| big(x)).collect();
        for (depth, weights) in self.weights.iter().enumerate() {
            values.extend(point.iter().take(weights.nrows() - 1 - values.len()).map(|&x| big(x)));
            values.push(big(1.0));
            let value = |column| {
                let z = values.iter().zip(weights.column(column)).fold(big(0.0), |sum, (x, w)| {
                    mul_add(x, random.pick(&[w.lower, w.upper]), &sum)
                });
                let Some(lines) = self.lines.get(depth) else { return z };
                let line = random.pick(&lines[column]);
                mul_add(&z, line.slope, &big(line.intercept))
            };
            values = (0..weights.ncols()).map(value).collect();
        }
        values
    }
}

#[test]
fn planes_lie_above_the_exact_sums_on_every_level() {
    let (mut random, mut finite) = (Random::new(28), 0);
    for _ in 0..1500 {
        let case = Case::new(&mut random);
        let point: Vec<_> = case.inputs.iter().map(|x| random.pick(&[x.lower, x.upper])).collect();
        let sums = case.draw(&point, &mut random);
        for (at, (peak, slopes)) in on_every_level(|| case.planes()).into_iter().enumerate() {
            let mut bound = big(peak);
            for ((&slope, x), &chosen) in slopes.iter().zip(&case.inputs).zip(&point) {
                let corner = if slope < 0.0 { x.lower } else { x.upper };
                bound = mul_add(&big(chosen), slope, &mul_add(&big(corner), -slope, &bound));
            }
            let exact = if at % 2 == 0 { sums[at / 2].neg() } else { sums[at / 2].clone() };
            assert!(peak == f64::INFINITY || exact <= bound, "{exact} is above {bound}");
            finite += usize::from(peak.is_finite());
        }
    }
    assert!(finite > 15_000, "{finite}");
}

#[test]
fn a_linear_chain_loses_only_rounding() {
    let mut random = Random::new(29);
    let inputs: Vec<_> = random.matrix((1, 4), 1.0, 1.0).iter().collect();
    let weights = vec![random.matrix((5, 30), 1.0, 0.0), random.matrix((31, 9), 1.0, 0.0)];
    let lines = vec![vec![[Line { slope: 0.5, intercept: 0.25 }; 2]; 30]];
    let case = Case { inputs, weights, lines };
    for (at, (peak, slopes)) in case.planes().into_iter().enumerate() {
        let corner = |(slope, x): (&f64, &Interval)| if *slope < 0.0 { x.lower } else { x.upper };
        let point: Vec<_> = slopes.iter().zip(&case.inputs).map(corner).collect();
        let sum = case.draw(&point, &mut random).swap_remove(at / 2);
        assert!(big(peak - 1e-11) < if at % 2 == 0 { sum.neg() } else { sum });
    }
}

#[test]
fn steps_out_of_order_or_of_the_wrong_size_are_refused() {
    let map = Affine::linear(&IntervalMatrix::identity(2));
    let mut chain = Chain::default();
    let mut errors = vec![chain.push(&map).err(), chain.bound(&[]).err()];
    chain.start(&[interval(0.0, 1.0)]);
    errors.push(chain.push(&map).err());
    chain.start(&[Interval::UNIT; 2]);
    chain.push(&map).unwrap();
    errors.extend([chain.push(&map).err(), chain.bound(&[2]).err(), chain.relax(&[]).err()]);
    let expected = [
        "`push` must follow `start` or `relax`",
        "`bound` must follow `push`",
        "the map must be 1 by 2, but is 2 by 2",
        "`push` must follow `start` or `relax`",
        "entry (0, 2) is outside a 1 by 2 matrix",
        "the row of relaxations must be 1 by 2, but is 1 by 0",
    ];
    assert!(errors.into_iter().map(|error| error.unwrap().to_string()).eq(expected));
}

#[test]
fn tanh_and_the_logistic_function_lie_between_their_lines() {
    let (mut random, mut constants) = (Random::new(30), astro_float::Consts::new().unwrap());
    let mut sums = vec![Interval::ZERO, Interval::ONE];
    for _ in 0..300 {
        let [start, width] = [(); 2].map(|()| {
            let size = random.pick(&[0.0, 1e-320, 1e-15, 1e-7, 0.1, 1.0, 4.0, 300.0]);
            random.within(size)
        });
        sums.push(interval(start, start + width.abs()));
    }
    type Form = fn(&Batch, &mut Vec<[Line; 2]>);
    let forms: [(Form, f64); 2] = [(Batch::tanh_lines, 1.0), (Batch::logistic_lines, 0.5)];
    for (form, scale) in forms {
        let lines = on_every_level(|| {
            let mut lines = Vec::new();
            form(&sums.iter().copied().collect(), &mut lines);
            lines
        });
        assert_eq!(lines.len(), sums.len());
        for (z, [lower, upper]) in sums.iter().zip(lines) {
            // The graph comes closest at an end, or where it is as steep as a line.
            let touch = |line: Line| (1.0 - line.slope / (scale * scale)).sqrt().atanh() / scale;
            let points = [z.lower, z.upper, z.mid(), -touch(lower), touch(upper)];
            let mut least_gaps = [f64::INFINITY; 2];
            for x in points.into_iter().filter(|&x| z.contains(x)) {
                let tanh = mul_add(&big(x), scale, &big(0.0)).tanh(
                    192,
                    RoundingMode::ToEven,
                    &mut constants,
                );
                let exact = mul_add(&tanh, scale, &big(1.0 - scale));
                let at = |line: Line| mul_add(&big(x), line.slope, &big(line.intercept));
                assert!(at(lower) <= exact && exact <= at(upper), "{x:?} in {z:?}");
                for (gap, line) in least_gaps.iter_mut().zip([lower, upper]) {
                    let plain = 1.0 - scale + scale * (scale * x).tanh();
                    *gap = gap.min((line.slope * x + line.intercept - plain).abs());
                }
            }
            assert!(least_gaps.iter().all(|&gap| gap < 1e-10), "{z:?}: {least_gaps:?}");
        }
    }
    let mut lines = Vec::new();
    Batch::from_iter([Interval::ENTIRE, Interval::EMPTY, interval(1.0, f64::INFINITY)])
        .tanh_lines(&mut lines);
    assert!(lines.iter().flatten().all(|line| !line.intercept.is_finite()));
}
