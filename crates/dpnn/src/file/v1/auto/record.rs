//! The default forecaster as a model file stores it: its shape, its networks, and a list of numbers.
//!
//! Loading builds a blank model of the stored shape and fills in the numbers, so every length in it
//! is right by construction. [`Auto::each_number`] is the order of the list, and part of the format.

use inn_model::{Network, Scale};
use inn_train_bp::NormalEquations;
use serde::{Deserialize, Serialize};

use super::expected::{Expected, HULLS, PLAIN};
use super::gauge::Gauge;
use super::hidden::Hidden;
use super::history::{CovariateTrail, Entry, History, MAX_CYCLES, Span};
use super::holidays::Holidays;
use super::inputs;
use super::layout::{Layout, Transform};
use super::linear::{Linear, MEMBERS, Noise};
use super::margin::Margin;
use super::mixture::Mixture;
use super::running::{Pair, Profile};
use super::state::{Auto, EXPECTED_MEMORIES, MARGIN_MEMORIES, REFRESH};
use super::units::{self, BY_STEP, Situation};
use crate::file::error::{FileError, ensure};
use crate::file::network::NetworkRecord;
use crate::forecast::Forecaster;

#[derive(Serialize, Deserialize)]
pub(crate) struct AutoRecord {
    unit: f64,
    cycles: Vec<usize>,
    yearly: bool,
    /// Whether the rows are weekly rather than daily, if the series has holidays.
    holidays: Option<bool>,
    /// The knee of the second view's logarithm, if there is one.
    knee: Option<f64>,
    /// The centre and the radius of the hidden units' scale, and then of each covariate's.
    scales: Vec<[f64; 2]>,
    age: usize,
    /// The slots of the log's rows.
    slots: Vec<i64>,
    /// By step and view: the network, the one before it, and the normal equations.
    linears: Vec<(NetworkRecord, NetworkRecord, Vec<f64>)>,
    hidden: Vec<NetworkRecord>,
    /// By view.
    margins: Vec<NetworkRecord>,
    numbers: Vec<f64>,
}

impl From<&Auto> for AutoRecord {
    fn from(auto: &Auto) -> Self {
        let layout = &auto.layout;
        let mut numbers = Vec::new();
        auto.clone().each_number(|number| numbers.push(*number));
        let knee = |transform: &Transform| match *transform {
            Transform::Identity => None,
            Transform::Logarithm { knee } => Some(knee),
        };
        let scales = [&auto.hidden.scale].into_iter().chain(&layout.covariates);
        let linear = |one: &Linear| {
            ((&one.network).into(), (&one.previous).into(), one.equations.to_numbers())
        };
        Self {
            unit: layout.unit,
            cycles: layout.cycles.clone(),
            yearly: layout.yearly,
            holidays: layout.holidays.map(|holidays| matches!(holidays, Holidays::Weekly)),
            knee: layout.transforms.iter().find_map(knee),
            scales: scales.map(|scale| [scale.centre(), scale.radius()]).collect(),
            age: auto.age,
            slots: auto.history.log.iter().map(|entry| entry.slot).collect(),
            linears: auto.linears.iter().map(linear).collect(),
            hidden: auto.hidden.networks.iter().map(Into::into).collect(),
            margins: auto.margins.iter().map(|margin| (&margin.network).into()).collect(),
            numbers,
        }
    }
}

impl AutoRecord {
    /// The model for valid `settings` with this many known and past covariates.
    pub(crate) fn open(
        self,
        settings: &Forecaster,
        known: usize,
        past: usize,
    ) -> Result<Auto, FileError> {
        let (layout, scale) = self.layout(settings, known, past)?;
        let (horizon, views) = (layout.horizon, layout.transforms.len());
        let counts = [self.slots.len(), self.linears.len(), self.margins.len()];
        ensure(counts == [horizon, horizon * views, views], "each step and view has its parts")?;
        ensure(
            self.hidden.len() <= horizon && self.age < REFRESH.max(horizon),
            "no count passes the horizon",
        )?;
        // Before anything is allocated: each of these takes at least one stored number.
        let least = self
            .cycles
            .iter()
            .fold(horizon * (horizon + known + past), |sum, &cycle| sum.saturating_add(cycle));
        let whole = "the model's numbers are all there, and finite";
        ensure(
            least <= self.numbers.len() && self.numbers.iter().all(|number| number.is_finite()),
            whole,
        )?;

        let members = views * MEMBERS + self.hidden.len().min(1) + PLAIN;
        let expected_mixture = Mixture::new(members, horizon, &EXPECTED_MEMORIES);
        let margin_mixture = Mixture::new(views + HULLS, horizon, &MARGIN_MEMORIES);
        let blank = Entry {
            calendar_terms: vec![[0.0; 2]; layout.waves().map(|(_, harmonics)| harmonics).sum()],
            covariates: vec![0.0; known + past],
            covariate_trails: vec![CovariateTrail::default(); known + past],
            expected_weights: vec![Pair::zeros(); expected_mixture.len()],
            margin_weights: vec![Pair::zeros(); margin_mixture.len()],
            widenings: vec![0.0; horizon],
            ..Entry::default()
        };
        let gauges = vec![Gauge::blank(&layout); views];
        let span = Span { origin: &blank, between: &[], target: &blank, step: 1 };
        let inputs = inputs::count(&layout, span);
        let units = units::count(&layout, Situation::new(&gauges, 0, span, &Expected::default()));

        let linear = |(network, previous, numbers): (NetworkRecord, NetworkRecord, Vec<f64>)| {
            let equations = NormalEquations::from_numbers(&numbers)
                .filter(|one| one.shape() == (inputs, 2, 2 * MEMBERS));
            Ok(Linear {
                overshoots: Default::default(),
                network: shaped(network, inputs, 2 * MEMBERS)?,
                previous: shaped(previous, inputs, 2 * MEMBERS)?,
                equations: equations
                    .ok_or(FileError::Invalid { rule: "the normal equations fit their network" })?,
            })
        };
        let margin = |network: NetworkRecord| {
            let network = shaped(network, 2 * (units + BY_STEP), 1)?;
            Ok(Margin {
                growth: vec![Pair::zeros(); horizon],
                scales: vec![[Pair::zeros(); 2]; units],
                network,
            })
        };
        let hidden =
            self.hidden.into_iter().map(|network| shaped(network, Hidden::inputs(&layout), 2));
        let log = self.slots.iter().map(|&slot| Entry { slot, ..blank.clone() }).collect();
        let mut auto = Auto {
            history: History { log, ..History::new(&layout) },
            noises: vec![Noise::default(); views],
            linears: self.linears.into_iter().map(linear).collect::<Result<_, FileError>>()?,
            age: self.age,
            hidden: Hidden { scale, networks: hidden.collect::<Result<_, _>>()? },
            expected_mixture,
            gauges,
            margins: self.margins.into_iter().map(margin).collect::<Result<_, FileError>>()?,
            margin_mixture,
            layout,
        };
        let mut used = 0;
        auto.each_number(|number| {
            *number = self.numbers.get(used).copied().unwrap_or(0.0);
            used += 1;
        });
        ensure(used == self.numbers.len(), whole)?;
        Ok(auto)
    }

    /// The layout, and the hidden units' scale.
    fn layout(
        &self,
        settings: &Forecaster,
        known: usize,
        past: usize,
    ) -> Result<(Layout, Scale), FileError> {
        let positive = |value: f64| value.is_finite() && value > 0.0;
        ensure(
            positive(self.unit) && self.knee.is_none_or(positive),
            "units are finite and positive",
        )?;
        ensure(
            self.cycles.len() <= MAX_CYCLES && self.cycles.iter().all(|&cycle| cycle > 1),
            "there are at most two cycles, each of several rows",
        )?;
        let scales: Option<Vec<_>> =
            self.scales.iter().map(|&[centre, radius]| Scale::new(centre, radius).ok()).collect();
        let scales = scales.filter(|scales| scales.len() == 1 + known + past);
        let scales =
            scales.ok_or(FileError::Invalid { rule: "each covariate has a finite scale" })?;
        let layout = Layout {
            horizon: settings.horizon,
            level: settings.level,
            unit: self.unit,
            cycles: self.cycles.clone(),
            yearly: self.yearly,
            holidays: self
                .holidays
                .map(|weekly| if weekly { Holidays::Weekly } else { Holidays::Daily }),
            transforms: [Transform::Identity]
                .into_iter()
                .chain(self.knee.map(|knee| Transform::Logarithm { knee }))
                .collect(),
            covariates: scales[1..].to_vec(),
            known,
        };
        Ok((layout, scales[0]))
    }
}

fn shaped(record: NetworkRecord, inputs: usize, outputs: usize) -> Result<Network, FileError> {
    let network = Network::try_from(record)?;
    ensure(
        (network.inputs(), network.outputs()) == (inputs, outputs),
        "each network fits its place",
    )?;
    Ok(network)
}

impl Auto {
    /// Visits every number that is neither in the layout nor in a network.
    fn each_number(&mut self, mut visit: impl FnMut(&mut f64)) {
        let (mut pairs, mut numbers): (Vec<&mut Pair>, Vec<&mut f64>) =
            (Vec::new(), vec![&mut self.history.seen]);
        for entry in &mut self.history.log {
            numbers.extend(
                entry
                    .calendar_terms
                    .as_flattened_mut()
                    .iter_mut()
                    .chain(&mut entry.covariates)
                    .chain(&mut entry.widenings),
            );
            numbers.extend(
                entry
                    .covariate_trails
                    .iter_mut()
                    .flat_map(|trail| trail.values.iter_mut().chain(&mut trail.means)),
            );
            pairs.extend(
                entry.profiles.as_flattened_mut().iter_mut().chain(&mut entry.phase_errors),
            );
            pairs.extend(entry.holidays.as_flattened_mut());
            pairs.extend(
                [&mut entry.repeat, &mut entry.range]
                    .into_iter()
                    .chain(&mut entry.medians)
                    .chain(&mut entry.hulls),
            );
            for trail in &mut entry.trails {
                pairs.extend(
                    trail.values.iter_mut().chain(&mut trail.means).chain(&mut trail.levels),
                );
                pairs.extend([
                    &mut trail.seasonal,
                    &mut trail.base,
                    &mut trail.change,
                    &mut trail.trough,
                    &mut trail.peak,
                ]);
            }
            pairs.extend(entry.errors.iter_mut().flat_map(|errors| {
                [&mut errors.last, &mut errors.log_size].into_iter().chain(&mut errors.sizes)
            }));
            pairs.extend(entry.expected_weights.iter_mut().chain(&mut entry.margin_weights));
        }
        pairs.extend(&mut self.history.window.0);
        pairs.extend(self.history.repeats.0.as_flattened_mut());
        let mut profiles: Vec<&mut Profile> = self.history.profiles.iter_mut().flatten().collect();
        profiles.extend(self.history.almanacs.iter_mut().flat_map(|almanac| &mut almanac.profiles));
        for gauge in &mut self.gauges {
            pairs.push(&mut gauge.floor);
            profiles.push(&mut gauge.profile);
        }
        for profile in profiles {
            pairs.extend(&mut profile.values);
            numbers.extend(&mut profile.counts);
        }
        pairs.extend(self.noises.iter_mut().flat_map(|noise| [&mut noise.floor, &mut noise.usual]));
        pairs.extend(self.linears.iter_mut().flat_map(|linear| &mut linear.overshoots));
        for margin in &mut self.margins {
            pairs.extend(margin.growth.iter_mut().chain(margin.scales.as_flattened_mut()));
        }
        for mixture in [&mut self.expected_mixture, &mut self.margin_mixture] {
            pairs.extend(mixture.losses.iter_mut().chain([&mut mixture.size]));
        }
        numbers.into_iter().chain(pairs.into_iter().flatten()).for_each(&mut visit);
    }
}
