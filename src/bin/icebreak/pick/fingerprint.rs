//! A hash that a case shares with its turns and mirror images.
//!
//! Of the images that are no taller than wide, the one whose cells come first as text is hashed.
//! Users' parts follow from it, so it must never change.

use icebreak::Case;
use twox_hash::XxHash3_128;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint(u128);

impl Fingerprint {
    /// Which of `total` equal parts it falls in, counted from 1.
    pub fn part(self, total: u64) -> u64 {
        (((self.0 >> 64) * u128::from(total)) >> 64) as u64 + 1
    }
}

/// Buffers that serve one case after another.
#[derive(Default)]
pub struct Fingerprinter {
    image: Vec<u8>,
    least: Vec<u8>,
}

impl Fingerprinter {
    pub fn of(&mut self, case: &Case) -> Fingerprint {
        let width = case.rows().max(case.columns());
        self.least.clear();
        if case.columns() == width {
            self.image.clear();
            case.each_row().for_each(|row| self.image.extend_from_slice(row));
            self.keep_least_flip(width);
        }
        if case.rows() == width {
            self.transpose(case);
            self.keep_least_flip(width);
        }
        Fingerprint(XxHash3_128::oneshot_with_seed(width as u64, &self.least))
    }

    fn transpose(&mut self, case: &Case) {
        self.image.resize(case.area(), 0);
        for (row, cells) in case.each_row().enumerate() {
            for (line, &cell) in self.image.chunks_exact_mut(case.rows()).zip(cells) {
                line[row] = cell;
            }
        }
    }

    /// Tries the image and its mirror image, each as it stands and after half a turn.
    fn keep_least_flip(&mut self, width: usize) {
        self.keep_least_half_turn();
        self.image.chunks_exact_mut(width).for_each(<[u8]>::reverse);
        self.keep_least_half_turn();
    }

    fn keep_least_half_turn(&mut self) {
        self.keep_if_least();
        self.image.reverse();
        self.keep_if_least();
    }

    fn keep_if_least(&mut self) {
        if self.least.is_empty() || self.image < self.least {
            self.least.clone_from(&self.image);
        }
    }
}
