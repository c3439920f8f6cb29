//! Small cases with known answers.

/// A lake whose answer is 2.
pub const LAKE: &str = "1 5\nLXXXL\n";
/// A grid of walls whose answer is [`WALLS_ANSWER`].
pub const WALLS: &str = "2 4\n0010\n0111\n";
pub const WALLS_ANSWER: &str = "0050\n0412\n";

/// Returns a lake of one row whose swans meet on `day`. Two cells of its ice melt each day.
pub fn lake_with_answer(day: usize) -> String {
    format!("1 {}\nL{}L\n", 2 * day + 2, "XX".repeat(day))
}
