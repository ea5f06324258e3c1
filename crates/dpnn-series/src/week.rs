//! Weekly patterns: working days, trading hours, shifts.

use crate::statistics::median;

/// A week of minutes. Finer steps get no pattern.
pub(crate) const MAX_CELLS: i64 = 7 * 24 * 60;

/// Which cells of the week hold rows. Cell 0 is the first of a Monday.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Week {
    /// The open cells, rising. There is at least one.
    open: Vec<u16>,
    /// For each cell, how many of the cells up to and including it are open.
    rank: Vec<u16>,
}

impl Week {
    /// The pattern with these cells open, if they fill seven days and one is.
    pub(crate) fn new(is_open: &[bool]) -> Option<Self> {
        let cells = is_open.len() as i64;
        if cells > MAX_CELLS || cells % 7 != 0 || !is_open.contains(&true) {
            return None;
        }
        let mut week = Self { open: Vec::new(), rank: Vec::new() };
        for (cell, is_open) in (0..).zip(is_open) {
            week.open.extend(is_open.then_some::<u16>(cell));
            week.rank.push(week.open.len() as u16);
        }
        Some(week)
    }

    /// For each cell, whether it is open.
    pub(crate) fn flags(&self) -> Vec<bool> {
        let mut is_open = vec![false; self.rank.len()];
        for &cell in &self.open {
            is_open[usize::from(cell)] = true;
        }
        is_open
    }

    /// The pattern of `cells`, which rise, or `None` if the whole week is open.
    pub(crate) fn infer(cells: &[i64], per_day: i64) -> Option<Self> {
        let span = cells.last()? - cells.first()?;
        // A cell must have come round a few times before its absence means anything.
        let open = if span >= 3 * 7 * per_day {
            open_cells(cells, 7 * per_day)
        } else {
            let daily = if span >= 2 * per_day { per_day } else { 1 };
            let hours = open_cells(cells, daily);
            let days = if skips_weekends(cells, per_day) { 5 } else { 7 };
            let is_open = |cell| cell < days * per_day && hours[(cell % daily) as usize];
            (0..7 * per_day).map(is_open).collect()
        };
        if open.contains(&false) { Self::new(&open) } else { None }
    }

    /// The slot of `cell`, or the last one before it.
    pub(crate) fn position(&self, cell: i64) -> i64 {
        let rank = self.rank[cell.rem_euclid(self.cells()) as usize];
        cell.div_euclid(self.cells()) * self.slots() + i64::from(rank) - 1
    }

    /// The cell of the slot at `position`.
    pub(crate) fn cell(&self, position: i64) -> Option<i64> {
        let cell = self.open[position.rem_euclid(self.slots()) as usize];
        position.div_euclid(self.slots()).checked_mul(self.cells())?.checked_add(cell.into())
    }

    pub(crate) fn cells(&self) -> i64 {
        self.rank.len() as i64
    }

    pub(crate) fn slots(&self) -> i64 {
        self.open.len() as i64
    }

    /// The slots of a full day, if the week is a whole number of such days.
    pub(crate) fn slots_per_day(&self) -> Option<i64> {
        let per_day = self.cells() / 7;
        let days = self.open.chunk_by(|&a, &b| i64::from(a) / per_day == i64::from(b) / per_day);
        let fullest = days.map(<[u16]>::len).max()? as i64;
        (self.slots() % fullest == 0).then_some(fullest)
    }

    pub(crate) fn is_working_days(&self) -> bool {
        self.cells() == 7 && self.open == [0, 1, 2, 3, 4]
    }
}

/// For each cell of a `period`, whether rows fall on it.
///
/// A cell is closed if it has under a quarter of the usual number of rows. Gaps at random also
/// leave a few cells so empty, so closed cells count only if they explain most of what is absent.
fn open_cells(cells: &[i64], period: i64) -> Vec<bool> {
    let mut seen = vec![0; period as usize];
    for cell in cells {
        seen[cell.rem_euclid(period) as usize] += 1;
    }
    let usual = median(cells.iter().map(|cell| seen[cell.rem_euclid(period) as usize]).collect());
    let is_open = |rows: i64| 4 * rows >= usual;
    let absent = |open: bool| -> i64 {
        seen.iter().filter(|&&rows| is_open(rows) == open).map(|rows| (usual - rows).max(0)).sum()
    };
    let explains = absent(false) > 2 * absent(true);
    seen.iter().map(|&rows| is_open(rows) || !explains).collect()
}

/// Whether the rows reach over a weekend, and none falls on one.
fn skips_weekends(cells: &[i64], per_day: i64) -> bool {
    let week = |cell: &i64| cell.div_euclid(7 * per_day);
    cells.first().map(week) != cells.last().map(week)
        && cells.iter().all(|cell| cell.rem_euclid(7 * per_day) < 5 * per_day)
}
