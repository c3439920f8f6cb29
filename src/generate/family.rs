//! The families of cases: a terrain, and for a lake the places of the swans.

use super::random::{Random, Share};
use super::terrain::{Slant, Terrain};
use crate::case::{Case, Cell, Puzzle, Size};

/// Declares [`Family`] from one list, so that its documentation is also what a program can show.
macro_rules! families {
    ($($variant:ident $name:literal $description:literal,)*) => {
        /// A kind of generated case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Family {
            $(#[doc = $description] $variant,)*
        }

        impl Family {
            /// Every family. Later releases may add more at the end.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// Its name in lower case.
            ///
            /// ```
            /// use icebreak::Family;
            ///
            /// let named = Family::ALL.iter().find(|family| family.name() == "maze");
            /// assert_eq!(named, Some(&Family::Maze));
            /// assert_eq!(Family::Maze.description(), "A winding maze without loops");
            /// ```
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// What its cases look like, in one line.
            pub fn description(self) -> &'static str {
                match self { $(Self::$variant => $description,)* }
            }
        }
    };
}

families! {
    Noise "noise" "Each cell is ice or a wall by chance",
    Blobs "blobs" "Smooth pools or caves",
    Maze "maze" "A winding maze without loops",
    Spiral "spiral" "One corridor that coils from a corner to the centre",
    Stripes "stripes" "Narrow corridors across, down or diagonal, apart or joined end to end",
    Checker "checker" "A checkerboard: the most regions",
    Solid "solid" "Nothing but ice or walls",
    Open "open" "No ice or walls at all",
    Moat "moat" "Two lakes parted by a thick band of ice (swan only)",
}

impl Family {
    /// The families that a recipe draws from by default. Stored seeds depend on their number and
    /// order, so a new family cannot join them.
    pub(super) fn mix(puzzle: Puzzle) -> &'static [Self] {
        &Self::ALL[..if puzzle == Puzzle::Swan { 9 } else { 8 }]
    }

    /// Whether [`Recipe::with_density`](crate::Recipe::with_density) changes its cases.
    pub fn takes_density(self) -> bool {
        matches!(self, Self::Noise | Self::Blobs)
    }

    /// Makes one case of this family. For a lake, `size` must have room for two swans.
    pub(super) fn draw(
        self,
        puzzle: Puzzle,
        size: Size,
        density: Option<Share>,
        random: &mut Random,
    ) -> Case<'static> {
        // With little ice, the swans of nearly every lake would meet on day 0 or 1.
        let usual = if puzzle == Puzzle::Swan { 400..=980 } else { 200..=800 };
        let density = density.unwrap_or(Share::per_mille(random.within(usual) as u32));
        let terrain = match self {
            Self::Noise => Terrain::noise(size, density, random),
            Self::Blobs => Terrain::blobs(size, density, random),
            Self::Maze => Terrain::maze(size, random),
            Self::Spiral => Terrain::spiral(size),
            Self::Stripes => Terrain::stripes(
                size,
                [Slant::Across, Slant::Down, Slant::Diagonal][random.below(3)],
                random.coin(),
            ),
            Self::Checker => {
                let parity = random.below(2);
                Terrain::from_fn(size, |row, column| (row + column) % 2 == parity)
            }
            Self::Solid => Terrain::from_fn(size, |_, _| true),
            Self::Open => Terrain::from_fn(size, |_, _| false),
            Self::Moat => Terrain::moat(size, random),
        };
        let swans = (puzzle == Puzzle::Swan).then(|| self.place_swans(&terrain, random));
        terrain.into_case(swans, [random.coin(), random.coin()])
    }

    /// A large lake is hard only if the swans are far apart, so they go near opposite corners, or
    /// to the two ends of a spiral. In half of the small lakes they may be anywhere.
    fn place_swans(self, terrain: &Terrain, random: &mut Random) -> [Cell; 2] {
        const MOST_CELLS_FOR_ANYWHERE: usize = 1000;
        let (rows, columns) = (terrain.rows, terrain.columns);
        let anywhere =
            self != Self::Moat && rows * columns <= MOST_CELLS_FOR_ANYWHERE && random.coin();
        let part = if anywhere { 1 } else { 8 };
        let mut near_a_corner =
            || (random.below(rows.div_ceil(part)), random.below(columns.div_ceil(part)));
        let (first, (up, left)) = (near_a_corner(), near_a_corner());
        let wanted = if self == Self::Spiral && !anywhere {
            [(0, 0), (rows / 2, columns / 2)]
        } else {
            [first, (rows - 1 - up, columns - 1 - left)]
        };
        let [first, second] = wanted.map(|cell| terrain.free_near(cell));
        if first != second {
            return [first, second];
        }
        // Both fell on one cell, so the second swan takes any other.
        let other =
            (first.0 * columns + first.1 + 1 + random.below(rows * columns - 1)) % (rows * columns);
        [first, (other / columns, other % columns)]
    }
}
