//! The settings that make the judge's simple solver imitate a wrong program.

/// Most fields describe one way to get a puzzle wrong, and a few describe a harmless choice that changes the
/// effect of a mistake. [`CORRECT_RULES`] has none of the mistakes, so a wrong program is written as, for example,
/// `Rules { swims_diagonally: true, ..CORRECT_RULES }`.
#[derive(Clone, Copy)]
pub struct Rules {
    // Both puzzles.
    /// The bounds check compares a row index with the number of columns.
    pub checks_row_against_columns: bool,
    /// The bounds check compares a column index with the number of rows.
    pub checks_column_against_rows: bool,

    // The swan puzzle. The usual solution searches from one swan. It puts the ice that it meets in a queue, and
    // goes on from that ice on the next day.
    /// The swan that the search starts from: 0 or 1, in reading order.
    pub searching_swan: usize,
    /// For each swan, whether its cell fails to melt its neighbours.
    pub swan_melts_nothing: [bool; 2],
    /// The search enters the ice that it met yesterday without checking that it has melted. The usual solution
    /// does this, and it is harmless unless another rule is wrong too.
    pub assumes_queued_ice_melts: bool,
    pub swims_diagonally: bool,
    pub melts_diagonally: bool,
    /// The program scans the lake once a day, and treats the cells that it has just melted as water in the same
    /// scan.
    pub melts_in_place: Option<Scan>,
    /// The number of cells that fit in the queue of ice for the next day.
    pub ice_queue_capacity: usize,
    /// Turns the day on which the swans meet into the number that is printed.
    pub printed_day: fn(i64) -> i64,

    // The walls puzzle.
    /// A region is counted once for each side on which it touches the wall.
    pub counts_region_per_side: bool,
    /// The wall itself is not counted.
    pub omits_the_wall: bool,
    /// The whole count is printed, and not only its last digit.
    pub skips_the_modulo: bool,
    /// A cell is marked as seen only when it leaves the queue. So it can be queued several times, and it is
    /// counted each time.
    pub marks_late: bool,
    /// A region's size overflows to 0 when it reaches this number.
    pub size_wraps_at: u64,
}

pub const CORRECT_RULES: Rules = Rules {
    checks_row_against_columns: false,
    checks_column_against_rows: false,
    searching_swan: 0,
    swan_melts_nothing: [false; 2],
    assumes_queued_ice_melts: false,
    swims_diagonally: false,
    melts_diagonally: false,
    melts_in_place: None,
    ice_queue_capacity: usize::MAX,
    printed_day: |day| day,
    counts_region_per_side: false,
    omits_the_wall: false,
    skips_the_modulo: false,
    marks_late: false,
    size_wraps_at: u64::MAX,
};

/// The two ways to melt the ice with a scan of the lake in reading order.
#[derive(Clone, Copy)]
pub enum Scan {
    /// The scan looks for ice, and melts it if it has water beside it.
    ForIce,
    /// The scan looks for water, and melts the ice beside it.
    ForWater,
}
