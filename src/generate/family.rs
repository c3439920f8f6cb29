//! The families of cases: a terrain, and for a lake the places of the swans.

use super::random::{Random, Share};
use super::terrain::{Slant, Terrain};
use crate::case::{Case, Cell, Puzzle, Size};

/// A kind of generated case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// Each cell is ice or a wall by chance
    Noise,
    /// Smooth pools or caves
    Blobs,
    /// A winding maze without loops
    Maze,
    /// One corridor that coils from a corner to the centre
    Spiral,
    /// Narrow corridors across, down or diagonal, apart or joined end to end
    Stripes,
    /// A checkerboard: the most regions
    Checker,
    /// Nothing but ice or walls
    Solid,
    /// No ice or walls at all
    Open,
    /// Two lakes parted by a thick band of ice (swan only)
    Moat,
}

impl Family {
    /// What the default mix draws from. Seeds stand for it, so a new family cannot join it.
    pub(super) fn mix(puzzle: Puzzle) -> &'static [Self] {
        use Family::*;
        const MIX: [Family; 9] = [Noise, Blobs, Maze, Spiral, Stripes, Checker, Solid, Open, Moat];
        if puzzle == Puzzle::Swan { &MIX } else { &MIX[..8] }
    }

    /// Whether [`Recipe::with_density`](crate::Recipe::with_density) changes its cases.
    pub fn takes_density(self) -> bool {
        matches!(self, Self::Noise | Self::Blobs)
    }

    /// A lake must have at least two cells.
    pub(super) fn draw(
        self,
        puzzle: Puzzle,
        size: Size,
        density: Option<Share>,
        random: &mut Random,
    ) -> Case<'static> {
        // Lakes are more telling when most of them is ice.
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

    /// A large lake is hard only if the swans are far apart. A small one should show every placing.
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
        let other =
            (first.0 * columns + first.1 + 1 + random.below(rows * columns - 1)) % (rows * columns);
        [first, (other / columns, other % columns)]
    }
}
