//! Absent rows that mean zero.

use dpnn_series::{Calendar, Time};
use jiff::{ToSpan, civil::date};

use crate::{
    error::{TableError, within},
    note::{Log, Note},
    series::clean::Clean,
    settings::{
        period::Period,
        state::{ReadState, Rows, Tail},
    },
    table::MAX_LINES,
};

/// Times of day that fill under one slot in this many are those of events, which have no slots.
const SPARSEST: i64 = 50;

/// The slots that every series of a table has, up to its last date.
pub(crate) struct Zeros {
    calendar: Calendar,
    /// The table's last date.
    pub(crate) end: Time,
    /// The period, if the rows are events and so only whole periods can be absent.
    pub(crate) events: Option<Period>,
    /// For each covariate, whether zero is among its values. If not, the value before stands in.
    takes_zero: Vec<bool>,
}

impl Zeros {
    /// Finds the slots of these series, each with its earlier tail, and keeps them in `state`.
    pub(crate) fn find(
        series: &[(&Clean, &Tail)],
        state: &mut ReadState,
    ) -> Result<Option<Self>, TableError> {
        let present =
            series.iter().flat_map(|(clean, _)| clean.rows.times.iter().chain(&clean.gaps));
        let mut times: Vec<Time> = present.copied().collect();
        let earlier_end = series.iter().filter_map(|(_, tail)| tail.newest).max();
        // Two slots of the earlier calendar keep the new one at least as fine.
        times.extend(
            state
                .slots
                .iter()
                .zip(earlier_end)
                .filter_map(|(slots, end)| slots.time_at(slots.position(end) - 1).ok()),
        );
        times.extend(earlier_end);
        times.sort_unstable();
        times.dedup();
        let Some((&first, &end)) = times.first().zip(times.last()) else { return Ok(None) };

        let has_slot = |slots: &Calendar, time: Time| {
            time.is_repeated() || slots.time_at(slots.position(time)) == Ok(time)
        };
        let earlier =
            state.slots.clone().filter(|slots| times.iter().all(|&time| has_slot(slots, time)));
        let calendar = earlier.unwrap_or_else(|| Calendar::covering(&times));
        let are_events = match earlier_end {
            Some(_) => state.slots.is_none(),
            None => {
                calendar.position(end) - calendar.position(first) > SPARSEST * times.len() as i64
            }
        };
        let events = state.given.per.filter(|_| are_events && state.date_style.has_clock);
        state.slots = events.is_none().then(|| calendar.clone());
        let takes_zero = |name| {
            state
                .numbers
                .get(name)
                .and_then(|style| style.span)
                .is_none_or(|[least, most]| least <= 0.0 && most >= 0.0)
        };
        let takes_zero =
            state.given.past.iter().chain(&state.given.known).map(takes_zero).collect();
        let zeros = Self { calendar: events.map_or(calendar, starts), end, events, takes_zero };

        let slots = |(clean, tail): &(&Clean, &Tail)| {
            let start = tail.newest.or(clean.rows.times.first().copied());
            start.map_or(0, |start| zeros.position(start).abs_diff(zeros.position(end)))
        };
        within(
            series.iter().map(slots).fold(0, u64::saturating_add),
            MAX_LINES as u64,
            "rows, with the absent ones",
        )?;
        Ok(Some(zeros))
    }

    /// `rows`, with a zero in each slot that has none of them and none of `gaps`, from the end of
    /// `tail` or else from the first row. A period of events is absent only once it is over.
    pub(crate) fn fill(
        &self,
        rows: &Rows,
        gaps: &[Time],
        tail: &Tail,
        log: &mut Log,
    ) -> Result<Rows, TableError> {
        let Some(from) = tail.newest.or(rows.times.first().copied()) else {
            return Ok(rows.clone());
        };
        let of_events = i64::from(self.events.is_some());
        let mut slots =
            (self.position(from) + 1 - of_events..=self.position(self.end) - of_events).peekable();
        let gaps: Vec<i64> = gaps.iter().map(|&time| self.position(time)).collect();
        let mut before =
            tail.rows.iter().next_back().or(rows.iter().next()).map(|(_, values)| values);
        let mut filled = Rows::default();
        for row in rows.iter().map(Some).chain([None]) {
            let position = row.map_or(i64::MAX, |(time, _)| self.position(time));
            while let Some(slot) = slots.next_if(|&slot| slot <= position) {
                if slot < position && gaps.binary_search(&slot).is_err() {
                    let carried = |(index, &zero): (usize, &bool)| {
                        before
                            .filter(|_| !zero)
                            .map_or(0.0, |values| values[Rows::COVARIATES + index])
                    };
                    let covariates = self.takes_zero.iter().enumerate().map(carried);
                    filled.push(
                        self.calendar.time_at(slot)?,
                        [0.0; Rows::COVARIATES].into_iter().chain(covariates),
                    );
                }
            }
            if let Some((time, values)) = row {
                filled.push(time, values.iter().copied());
                before = Some(values);
            }
        }
        if filled.times.len() > rows.times.len() {
            log.note(Note::Zeros { rows: filled.times.len() - rows.times.len() });
        }
        Ok(filled)
    }

    fn position(&self, time: Time) -> i64 {
        self.calendar.position(self.events.and_then(|period| period.start(time)).unwrap_or(time))
    }
}

/// The calendar of the starts of periods.
fn starts(period: Period) -> Calendar {
    let length = match period {
        Period::Hour => 1.hour(),
        Period::Day => 1.day(),
        Period::Week => 1.week(),
        Period::Month => 1.month(),
        Period::Year => 1.year(),
    };
    let moments = date(2001, 1, 1).at(0, 0, 0, 0).series(length).take(3);
    Calendar::covering(
        &moments.filter_map(|at| period.start(Time::date_time(at).ok()?)).collect::<Vec<_>>(),
    )
}
