//! A puzzle as a level.

use std::collections::BTreeMap;

use crate::model::level::Meaning;
use crate::model::{Cell, Level, Names, Puzzle, Tile, TileLayer, Weight};

/// All that tells one cell from another.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Ground<'a> {
    /// The letter that it had, if that is a tile or a portal leads to it.
    origin: Option<char>,
    is_blocked: bool,
    weight: Weight,
    avoided_by: Vec<&'a str>,
    is_to_collect: bool,
    /// `S` or `G`, if it is under an end.
    mark: Option<char>,
}

/// Gives each kind of ground a letter.
struct Lettering<'a> {
    puzzle: &'a Puzzle,
    /// The level that the map came from, or else one without tiles.
    old: &'a Level,
    landings: Vec<char>,
    given: BTreeMap<Ground<'a>, char>,
    /// The next letter to try for a new tile.
    spare: std::iter::Chain<std::str::Chars<'static>, std::ops::RangeFrom<char>>,
}

impl Puzzle {
    /// The level that is this puzzle as it stands: with its rules, its edits, and the tiles as its
    /// moves have left them. Weights and cells to avoid become tiles.
    ///
    /// An end is left unmarked if marks would misstate it, or if its cells are not all alike.
    ///
    /// ```
    /// # use pivotpath_core as pivotpath;
    /// use pivotpath::{Grid, Puzzle, Query, Rules};
    ///
    /// let mut puzzle = Puzzle::new(Grid::new(2, 3)?, &Rules::snake(), &Query::new())?;
    /// puzzle.set_blocked((0, 2), true)?;
    /// assert!(puzzle.to_level().to_string().contains("SS#\n.GG\n"));
    /// # Ok::<(), pivotpath::Error>(())
    /// ```
    pub fn to_level(&self) -> Level {
        let size = self.grid().size();
        let blank = Level::of_letters(size, Vec::new());
        let old = self.map.tiles().map_or(&blank, TileLayer::level);
        let landings = old.tiles.values().flat_map(|tile| &tile.goto).flat_map(|it| it.chars());
        let mut lettering = Lettering {
            puzzle: self,
            old,
            landings: landings.collect(),
            given: BTreeMap::new(),
            spare: "abcdefghijklmnopqrstuvwxyzACDFHIJKLMNPQRTUVWYZ".chars().chain('\u{20000}'..),
        };
        let has_marks = [lettering.meaning('S'), lettering.meaning('G')]
            == [Some(Meaning::Start), Some(Meaning::Goal)];
        let mut marks = self.faithful_marks(|cells| {
            let is_alike = |&cell: &Cell| lettering.ground(cell) == lettering.ground(cells[0]);
            has_marks && cells.iter().all(|it| !self.grid().is_blocked(*it) && is_alike(it))
        });
        marks.goal.retain(|_| !self.ends_anywhere());

        let rows = 0..size.rows as i32;
        let cells = rows.flat_map(|row| (0..size.cols as i32).map(move |col| Cell::new(row, col)));
        let letters = cells.map(|cell| {
            let ends = [(&marks.start, 'S'), (&marks.goal, 'G')];
            let mark = ends.iter().find(|it| it.0.contains(&cell)).map(|it| it.1);
            lettering.letter(Ground { mark, ..lettering.ground(cell) })
        });
        let mut level = Level::of_letters(size, letters.collect());
        level.tiles = lettering.tiles();
        (level.rules, level.description) = (old.rules.clone(), old.description.clone());
        level.with_rules(&self.rules)
    }
}

impl<'a> Lettering<'a> {
    fn ground(&self, cell: Cell) -> Ground<'a> {
        let map = &self.puzzle.map;
        let is_blocked = map.grid.is_blocked(cell);
        let letter = self.old.letters.get(cell.row as usize * map.grid.cols() + cell.col as usize);
        let is_known = |it: &char| {
            self.landings.contains(it) || (!is_blocked && self.old.tiles.contains_key(it))
        };
        let avoiders = map.avoided().filter(|(_, cells)| cells.is_blocked(cell));
        Ground {
            origin: letter.copied().filter(is_known),
            is_blocked,
            weight: map.weight(cell),
            avoided_by: avoiders.map(|(pose, _)| pose).collect(),
            is_to_collect: map.tiles().is_some_and(|it| it.uncollected().any(|left| left == cell)),
            mark: None,
        }
    }

    /// What a ground does, with the old letters in it. `None` for a wall, unless a portal needs it
    /// as a cell to lead to.
    fn tile(&self, ground: &Ground<'_>) -> Option<Tile> {
        if ground.is_blocked {
            return ground.origin.map(|_| Tile { closed: true, ..Tile::default() });
        }
        let old = ground.origin.and_then(|letter| self.old.tiles.get(&letter));
        let mut tile = old.cloned().unwrap_or_default();
        let layer = self.puzzle.map.tiles();
        tile.closed = layer.is_some_and(|it| it.closed().any(|own| Some(own) == ground.origin));
        tile.collect = ground.is_to_collect;
        tile.weight = (ground.weight != Weight::ONE).then(|| ground.weight.to_f64());
        let poses: Vec<String> = ground.avoided_by.iter().map(|&pose| pose.into()).collect();
        tile.avoid = (!poses.is_empty()).then_some(Names(poses));
        Some(tile)
    }

    fn letter(&mut self, ground: Ground<'a>) -> char {
        if let Some(&letter) = self.given.get(&ground) {
            return letter;
        }
        let letter = self.tile(&ground).map_or('#', |tile| self.new_letter(&ground, &tile));
        self.given.insert(ground, letter);
        letter
    }

    /// The old letter if it can be, or one that says as much under these rules, or a weight's digit.
    fn new_letter(&mut self, ground: &Ground<'_>, tile: &Tile) -> char {
        let is_ungiven = |letter: &char| self.given.values().all(|own| own != letter);
        let is_old = |letter: &char| self.old.tiles.contains_key(letter);
        let own =
            ground.origin.filter(|it| is_old(it) && !matches!(it, 'S' | 'G') && is_ungiven(it));
        let avoided = self.puzzle.rules.letters().avoid.iter().map(|it| it.1);
        let mut implied = avoided.chain(['.']).filter(|it| ground.origin.is_none() && !is_old(it));
        let digit = tile.weight.and_then(|weight| weight.to_string().parse().ok());
        let chosen = (ground.mark.or(own))
            .or_else(|| implied.find(|&letter| self.implied(letter) == *tile))
            .or(digit.filter(|it| self.is_unused(*it) && is_ungiven(it)));
        let mut spare = self.spare.clone();
        let letter = chosen.or_else(|| spare.find(|&it| self.is_unused(it)));
        self.spare = spare;
        letter.unwrap_or_default()
    }

    fn is_unused(&self, letter: char) -> bool {
        !self.old.tiles.contains_key(&letter) && self.meaning(letter).is_none()
    }

    /// What a letter says without being a tile.
    fn meaning(&self, letter: char) -> Option<Meaning<'a>> {
        Meaning::of(letter, std::iter::once(&self.puzzle.rules))
    }

    /// The same, as a tile.
    fn implied(&self, letter: char) -> Tile {
        match self.meaning(letter) {
            Some(Meaning::AvoidedBy(pose)) => Tile { avoid: Some(pose.into()), ..Tile::default() },
            _ => Tile::default(),
        }
    }

    /// A tile for each letter that needs one. What named an old letter names all that came of it.
    fn tiles(&self) -> BTreeMap<char, Tile> {
        let heirs = |old: char| self.given.iter().filter(move |it| it.0.origin == Some(old));
        let tiles = self.given.iter().filter_map(|(ground, &letter)| {
            let mut tile = self.tile(ground)?;
            for letters in [&mut tile.open, &mut tile.close, &mut tile.toggle] {
                let named = letters.iter().flat_map(|it| it.chars()).flat_map(heirs);
                let switched: String = named.filter(|it| !it.0.is_blocked).map(|it| it.1).collect();
                *letters = Some(switched).filter(|it| !it.is_empty());
            }
            tile.goto = tile.goto.map(|old| old.chars().flat_map(heirs).map(|it| it.1).collect());
            (ground.origin.is_some() || tile != self.implied(letter)).then_some((letter, tile))
        });
        tiles.collect()
    }
}

#[cfg(all(test, feature = "serde"))]
mod tests {
    use crate::model::{Goal, Level, Puzzle, Query, Rules, Start};

    const LEVEL: &str = r#"format = 1
        rules = "point"
        map = """
        s.Saa~~p
        c###a#~#
        .q.c..~G
        """
        [tiles]
        a = { closed = true }
        s = { toggle = "a" }
        c = { collect = true }
        p = { goto = "q" }
        q = {}
        "~" = { then = "same" }"#;

    fn read(text: &str, query: &Query) -> Puzzle {
        let level = Level::from_toml(text).unwrap();
        Puzzle::new(level.map().unwrap(), level.rules().unwrap(), query).unwrap()
    }

    fn answer(puzzle: &Puzzle) -> (Option<crate::model::Cost>, String) {
        (puzzle.cost().unwrap().found(), puzzle.count().unwrap().to_string())
    }

    fn assert_reads_back(puzzle: &Puzzle) {
        let again = read(&puzzle.to_string(), &Query::new());
        assert_eq!((again.start(), again.goals()), (puzzle.start(), puzzle.goals()), "{puzzle}");
        assert_eq!(answer(&again), answer(puzzle), "{puzzle}");
    }

    #[test]
    fn an_untouched_level_prints_as_it_was_read() {
        assert_eq!(read(LEVEL, &Query::new()).to_level(), Level::from_toml(LEVEL).unwrap());
    }

    #[test]
    fn a_level_prints_with_each_edit_and_each_end() {
        let first = read(LEVEL, &Query::new());
        for (row, col) in (0..24).map(|index| (index / 8, index % 8)) {
            let is_end =
                [first.start(), first.goals()[0]].iter().any(|it| it.cell() == (row, col).into());
            if is_end || first.grid().is_blocked((row, col)) {
                continue;
            }
            let (mut walled, mut muddy) = (first.clone(), first.clone());
            walled.set_blocked((row, col), true).unwrap();
            muddy.map.set_weight((row, col), 3.into()).unwrap();
            let starting = read(LEVEL, &Query::new().start(Start::at(row, col)));
            let ending = read(LEVEL, &Query::new().goal(Goal::at(row, col)));
            // A coin under a wall is gone from the file.
            let is_coin = [(1, 0), (2, 3)].contains(&(row, col));
            [muddy, starting, ending]
                .iter()
                .chain((!is_coin).then_some(&walled))
                .for_each(assert_reads_back);
        }
    }

    #[test]
    fn a_level_prints_as_its_moves_have_left_it() {
        let first = read(LEVEL, &Query::new());
        let route = first.solve().unwrap().found().unwrap();
        for made in 0..route.moves().len() {
            assert_reads_back(
                &first.after(route.moves().take(made).map(crate::model::Move::name)).unwrap(),
            );
        }
    }

    #[test]
    fn weights_and_cells_to_avoid_become_tiles() {
        let rules = Rules::preset("bloxorz").unwrap();
        let mut puzzle =
            Puzzle::new(crate::model::Grid::new(1, 7).unwrap(), &rules, &Query::new()).unwrap();
        puzzle.map.set_weight((0, 1), 5.into()).unwrap();
        puzzle.map.avoid("standing", (0, 2)).unwrap();
        puzzle.map.avoid("vertical", (0, 3)).unwrap();
        let text = puzzle.to_level().to_string();
        assert!(text.contains("\nS5Ea..G\n") && text.contains("avoid = \"vertical\""), "{text}");
        assert_eq!(answer(&read(&text, &Query::new())), answer(&puzzle));
    }
}
