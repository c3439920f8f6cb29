//! Where the cells of cases wait between being read and being solved.

use super::window::Lasting;
use crate::grid::{Buffer, Case, Shape, View};

/// A case on a [`Shelf`].
#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub shape: Shape,
    /// Which text of the input it lies in, unchecked. `None` if it was checked and copied.
    text: Option<usize>,
    start: usize,
}

impl Found {
    pub(super) fn copied(shape: Shape, start: usize) -> Self {
        Self { shape, text: None, start }
    }

    pub(super) fn is_guessed(self) -> bool {
        self.text.is_some()
    }
}

#[derive(Default)]
pub(crate) struct Shelf<'a> {
    texts: Vec<Lasting<'a>>,
    pub(super) copies: Buffer<u8>,
}

impl<'a> Shelf<'a> {
    /// Keeps a case that is left where it is.
    #[inline]
    pub(super) fn keep(&mut self, shape: Shape, text: &Lasting<'a>, start: usize) -> Found {
        self.hold(text);
        Found { shape, text: Some(self.texts.len() - 1), start }
    }

    #[inline]
    pub(super) fn hold(&mut self, text: &Lasting<'a>) {
        if self.texts.last().is_none_or(|last| last.as_ptr() != text.as_ptr()) {
            self.texts.push(text.clone());
        }
    }

    #[inline]
    pub fn view(&self, found: Found) -> View<'_> {
        let text: &[u8] = found.text.map_or(&self.copies, |nth| &self.texts[nth]);
        View { shape: found.shape, text: &text[found.start..] }
    }

    /// A case that has been checked. It borrows from an input in memory, and is otherwise a copy.
    pub(super) fn to_case(&self, found: Found) -> Case<'a> {
        match found.text.map(|nth| &self.texts[nth]) {
            Some(Lasting::Borrowed(text)) => Case::new(found.shape, &text[found.start..]),
            _ => Case::new(found.shape, self.view(found).text[..found.shape.span()].to_vec()),
        }
    }

    /// Lets go of the maps too.
    pub fn clear(&mut self) {
        self.texts.clear();
        self.copies.truncate(0);
    }
}
