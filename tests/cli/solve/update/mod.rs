//! Tests of `solve --update`.

mod random_changes;
mod record;
mod stale_answers;

/// A lake whose answer is 1. It and its answer have the same sizes in bytes as `LAKE` and its answer, so a size
/// does not reveal that one has replaced the other.
const OTHER_LAKE: &str = "1 5\nL.X.L\n";
