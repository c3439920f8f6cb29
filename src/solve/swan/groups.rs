//! Groups of [runs](super::runs) that are merged as they are found to touch: a union-find.

/// Each group has the index of one that it was merged into, or, if it is a *root*, its size negated.
pub(super) struct RunGroups<'a> {
    parents: &'a mut [i32],
    len: usize,
}

impl<'a> RunGroups<'a> {
    #[inline(always)]
    pub fn new(room: &'a mut [i32]) -> Self {
        Self { parents: room, len: 0 }
    }

    /// Adds groups of their own until there are `len`.
    #[inline(always)]
    pub fn grow_to(&mut self, len: u32) {
        self.parents[self.len..len as usize].fill(-1);
        self.len = len as usize;
    }

    /// The smaller goes under the larger, which keeps every way to a root short.
    #[inline(always)]
    pub fn merge(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            let (larger, smaller) =
                if self.parents[a] <= self.parents[b] { (a, b) } else { (b, a) };
            self.parents[larger] += self.parents[smaller];
            self.parents[smaller] = larger as i32;
        }
    }

    /// The one group that stands for all that have been merged with this one. It halves the way there.
    #[inline(always)]
    pub fn root(&mut self, group: u32) -> usize {
        let mut group = group as usize;
        while let parent @ 0.. = self.parents[group] {
            match self.parents[parent as usize] {
                ..0 => return parent as usize,
                grandparent => (self.parents[group], group) = (grandparent, grandparent as usize),
            }
        }
        group
    }
}
