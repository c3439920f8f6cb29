//! The *families*, or kinds, of generated cases.
//!
//! A family decides the [`Terrain`], which is a pattern of free and blocked cells, and where a lake's swans are.

use super::random::{Fraction, Random};
use super::terrain::{Flips, Slant, Terrain};
use crate::case::{Case, Cell, Puzzle, Size};

/// In a lake of up to this many cells, the swans may be placed anywhere.
const MAX_CELLS_OF_SMALL_LAKE: usize = 1000;
/// A swan is near a corner if it is within the nearest eighth of the rows and of the columns.
const CORNER_DIVISOR: usize = 8;

/// Declares [`Family`] from a list of variants, names and descriptions. Each description is both the variant's
/// documentation and the result of [`Family::description`].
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

            /// The family's name, in lower case.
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

            /// A description of the family's cases, in one line.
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
    /// The families that cases are drawn from if the user has not chosen one. The cases of a stored seed depend on
    /// the length and order of this list, so a new family must not be added to it.
    pub(super) fn default_mix(puzzle: Puzzle) -> &'static [Self] {
        use Family::{Blobs, Checker, Maze, Moat, Noise, Open, Solid, Spiral, Stripes};
        match puzzle {
            Puzzle::Swan => &[Noise, Blobs, Maze, Spiral, Stripes, Checker, Solid, Open, Moat],
            Puzzle::Walls => &[Noise, Blobs, Maze, Spiral, Stripes, Checker, Solid, Open],
        }
    }

    /// Whether [`Recipe::with_density`](crate::Recipe::with_density) changes this family's cases.
    pub fn takes_density(self) -> bool {
        matches!(self, Self::Noise | Self::Blobs)
    }

    /// Generates one case of this family. A lake's `size` must be at least two cells.
    pub(super) fn generate(
        self,
        puzzle: Puzzle,
        size: Size,
        density: Option<Fraction>,
        random: &mut Random,
    ) -> Case<'static> {
        // A density is drawn even if one is given. Skipping the draw would change the numbers that follow.
        let random_density = draw_density(puzzle, random);
        let terrain = self.terrain(size, density.unwrap_or(random_density), random);
        match puzzle {
            Puzzle::Swan => {
                let swans = self.place_swans(&terrain, random);
                terrain.into_lake(swans, Flips::random(random))
            }
            Puzzle::Walls => terrain.into_walls(Flips::random(random)),
        }
    }

    fn terrain(self, size: Size, density: Fraction, random: &mut Random) -> Terrain {
        match self {
            Self::Noise => Terrain::noise(size, density, random),
            Self::Blobs => Terrain::blobs(size, density, random),
            Self::Maze => Terrain::maze(size, random),
            Self::Spiral => Terrain::spiral(size),
            Self::Stripes => {
                let slants = [Slant::Horizontal, Slant::Vertical, Slant::Diagonal];
                let slant = slants[random.below(slants.len())];
                let are_joined = random.coin();
                Terrain::stripes(size, slant, are_joined)
            }
            Self::Checker => {
                let parity = random.below(2);
                Terrain::from_fn(size, |row, column| (row + column) % 2 == parity)
            }
            Self::Solid => Terrain::from_fn(size, |_, _| true),
            Self::Open => Terrain::from_fn(size, |_, _| false),
            Self::Moat => Terrain::moat(size, random),
        }
    }

    /// Chooses the cells of the two swans.
    ///
    /// A large lake is hard only if the swans are far apart, so they are placed near opposite corners, or at the
    /// two ends of a spiral. In half of the small lakes they are placed anywhere, unless a moat has to separate
    /// them.
    fn place_swans(self, terrain: &Terrain, random: &mut Random) -> [Cell; 2] {
        let (rows, columns) = (terrain.rows, terrain.columns);
        let is_small = rows * columns <= MAX_CELLS_OF_SMALL_LAKE;
        let are_anywhere = if is_small && self != Self::Moat { random.coin() } else { false };

        // Each swan's position is drawn as an offset from its own corner. If the swans are placed anywhere, the
        // offsets range over the whole lake.
        let divisor = if are_anywhere { 1 } else { CORNER_DIVISOR };
        let corner_size = (rows.div_ceil(divisor), columns.div_ceil(divisor));
        let from_top_left = draw_cell(corner_size, random);
        let (from_bottom, from_right) = draw_cell(corner_size, random);
        let targets = if self == Self::Spiral && !are_anywhere {
            [(0, 0), (rows / 2, columns / 2)]
        } else {
            [from_top_left, (rows - 1 - from_bottom, columns - 1 - from_right)]
        };

        let [first, second] = targets.map(|cell| terrain.free_cell_near(cell));
        if first == second {
            [first, draw_other_cell((rows, columns), first, random)]
        } else {
            [first, second]
        }
    }
}

fn draw_density(puzzle: Puzzle, random: &mut Random) -> Fraction {
    let thousandths = match puzzle {
        // With less ice, the swans of nearly every lake would meet on day 0 or 1.
        Puzzle::Swan => random.within(400..=980),
        Puzzle::Walls => random.within(200..=800),
    };
    Fraction::from_thousandths(thousandths as u32)
}

fn draw_cell((rows, columns): Size, random: &mut Random) -> Cell {
    let row = random.below(rows);
    let column = random.below(columns);
    (row, column)
}

/// Draws any cell of the grid except the one at `row` and `column`.
fn draw_other_cell((rows, columns): Size, (row, column): Cell, random: &mut Random) -> Cell {
    let area = rows * columns;
    // Moving on by 1 to `area - 1` cells in reading order, and wrapping at the end, can reach any cell but this.
    let offset = 1 + random.below(area - 1);
    let index = (row * columns + column + offset) % area;
    (index / columns, index % columns)
}
