//! A union-find structure. Its elements are groups of [runs of water](super::runs), which are merged when they are
//! found to touch.
//!
//! Groups that have been merged form a tree, and the *root* of the tree stands for them all.

/// The entry in `parents` of a group that has not been merged: it is the root of a tree of size 1.
const UNMERGED: i32 = -1;

pub(super) struct RunGroups<'a> {
    /// For each group, the index of its parent. For a root, the number of groups in its tree, negated.
    parents: &'a mut [i32],
    /// The number of groups so far.
    len: usize,
}

impl<'a> RunGroups<'a> {
    /// Starts with no groups. `buffer` needs an element for each group that will be added.
    #[inline(always)]
    pub fn new(buffer: &'a mut [i32]) -> Self {
        Self { parents: buffer, len: 0 }
    }

    /// Adds unmerged groups until there are `len` groups in all.
    #[inline(always)]
    pub fn grow_to(&mut self, len: u32) {
        self.parents[self.len..len as usize].fill(UNMERGED);
        self.len = len as usize;
    }

    /// Merges the trees of two groups. The smaller tree goes under the larger, which keeps the trees shallow.
    #[inline(always)]
    pub fn merge(&mut self, a: u32, b: u32) {
        let root_a = self.root(a);
        let root_b = self.root(b);
        if root_a == root_b {
            return;
        }
        // The sizes are negated, so the larger tree has the lower entry.
        let is_a_larger = self.parents[root_a] <= self.parents[root_b];
        let (larger, smaller) = if is_a_larger { (root_a, root_b) } else { (root_b, root_a) };
        self.parents[larger] += self.parents[smaller];
        self.parents[smaller] = larger as i32;
    }

    /// Returns the root of a group's tree. Every second group on the path to the root is attached to its
    /// grandparent, which halves the path for later calls.
    #[inline(always)]
    pub fn root(&mut self, group: u32) -> usize {
        let mut group = group as usize;
        loop {
            let parent = self.parents[group];
            if parent < 0 {
                return group;
            }
            let grandparent = self.parents[parent as usize];
            if grandparent < 0 {
                return parent as usize;
            }
            self.parents[group] = grandparent;
            group = grandparent as usize;
        }
    }
}
