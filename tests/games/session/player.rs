//! A session with its searcher and its clock.

use std::collections::HashMap;
use std::convert::Infallible;
use std::time::Duration;

use movegraph::census::Distances;
use movegraph::levels::{Campaign, Generator, Request};
use movegraph::play::*;
use movegraph::{Cell, Limits, Puzzle};

/// Saves by their keys, as one site or one terminal keeps them.
#[derive(Default)]
pub struct Store(pub HashMap<String, Vec<u8>>);

impl Store {
    /// Opens `puzzle` as its page would, with any levels of its own, and stores what `play` does.
    pub fn play<T>(&mut self, puzzle: &Puzzle, play: impl FnOnce(&mut Player) -> T) -> T {
        let own = puzzle.has_levels().then(|| Campaign::of(puzzle, &Limits::default()).unwrap());
        self.play_levels(puzzle, own.map(|made| made.found().unwrap()), play)
    }

    /// The same with this `campaign`.
    pub fn play_levels<T>(
        &mut self,
        puzzle: &Puzzle,
        campaign: Option<Campaign>,
        play: impl FnOnce(&mut Player) -> T,
    ) -> T {
        let mut player = Player::of(puzzle.clone(), |puzzle, options| {
            (options.campaign, options.opening) = (campaign, Opening::Continue);
            let save = options.save.insert(Save::new(puzzle, options));
            match self.0.get(save.key()) {
                Some(stored) => save.load(stored).unwrap(),
                None => drop(save.inherit(|key| self.0.get(key).cloned())),
            }
        });
        let result = play(&mut player);
        player.session.flush(player.now);
        let key = player.session.save().key().to_owned();
        self.0.extend(player.stored().map(|bytes| (key, bytes)));
        result
    }
}

pub struct Player {
    pub session: Session,
    pub searcher: Searcher,
    pub now: Duration,
}

impl Player {
    pub fn new(name: &str, change: impl FnOnce(&Puzzle, &mut Options)) -> Self {
        Self::of(Puzzle::bundled(name).unwrap(), change)
    }

    pub fn of(puzzle: Puzzle, change: impl FnOnce(&Puzzle, &mut Options)) -> Self {
        let mut options = Options::new(&puzzle);
        change(&puzzle, &mut options);
        let others = options.campaign.as_ref().map_or(&[][..], Campaign::puzzles);
        let searcher = Searcher::new(&puzzle).with_puzzles(others).with_cache(None);
        Self { session: Session::new(&puzzle, options).unwrap(), searcher, now: Duration::ZERO }
    }

    pub fn at(name: &str, position: &str) -> Self {
        Self::new(name, |puzzle, options| {
            options.opening = Opening::Position(puzzle.read_position(position).unwrap());
        })
    }

    /// On a pack of so many `levels` from `seed`, with what is `stored`, if anything is.
    pub fn in_campaign(
        name: &str,
        levels: usize,
        seed: u64,
        opening: Opening,
        stored: &[u8],
    ) -> Self {
        Self::new(name, |puzzle, options| {
            let request = Request::default().levels(levels).seed(seed);
            let generator = Generator::new(puzzle).with_cache(None);
            options.campaign = generator.pack(&request, &Limits::default()).found();
            options.opening = opening;
            if !stored.is_empty() {
                options.save.insert(Save::new(puzzle, options)).load(stored).unwrap();
            }
        })
    }

    /// Makes any one slide.
    pub fn stir(&mut self) -> &mut Self {
        let cell = self.game().cells.iter().position(|cell| cell.can_drag).unwrap();
        self.send(Command::Pick(self.session.puzzle().board().cells().nth(cell).unwrap()))
    }

    pub fn export(&mut self) -> Vec<u8> {
        self.session.flush(self.now);
        self.session.save().export().into()
    }

    pub fn send(&mut self, command: Command) -> &mut Self {
        self.session.handle(command, self.now);
        self
    }

    pub fn cell(&self, name: &str) -> Cell {
        self.session.puzzle().board().cell(name).unwrap()
    }

    /// Sends a command for each of the cells with these `names`.
    pub fn on(&mut self, command: fn(Cell) -> Command, names: &str) -> &mut Self {
        for name in names.split(' ') {
            self.send(command(self.cell(name)));
        }
        self
    }

    pub fn view(&self, name: &str) -> CellView {
        self.game().cells[self.cell(name).index()]
    }

    pub fn wait(&mut self, millis: u64) -> &mut Self {
        self.now += Duration::from_millis(millis);
        self.session.tick(self.now);
        self
    }

    pub fn answer_first(&mut self) -> &mut Self {
        let search = self.session.searches().remove(0);
        self.session.answer(self.searcher.run(search, &Limits::default().threads(1)));
        self
    }

    pub fn answer_all(&mut self) -> &mut Self {
        while !self.session.searches().is_empty() {
            self.answer_first();
        }
        self
    }

    pub fn game(&self) -> GameFrame {
        let Frame::Game(game) = self.session.frame() else { panic!("no game is open") };
        *game
    }

    pub fn map(&self) -> LevelsFrame {
        let Frame::Levels(map) = self.session.frame() else { panic!("the map is not open") };
        *map
    }

    /// What the save would store now, if it has changed.
    pub fn stored(&mut self) -> Option<Vec<u8>> {
        let mut stored = None;
        let keep = |bytes: &[u8]| {
            stored = Some(bytes.to_vec());
            Ok::<(), Infallible>(())
        };
        let Ok(()) = self.session.save().store(keep);
        stored
    }

    /// Has the engine make one move.
    pub fn step(&mut self) -> &mut Self {
        self.send(Command::Step).answer_all().wait(0)
    }

    /// Has the engine play the game out.
    pub fn solve(&mut self) -> Victory {
        loop {
            if let Message::Victory(victory) = self.step().game().message {
                return victory;
            }
        }
    }

    /// Wins with no hint, by the player's own table of distances.
    pub fn win(&mut self) -> Victory {
        let distances = Distances::new(self.session.puzzle(), &Limits::default()).found().unwrap();
        let Played::Slides { start, .. } = self.game().played else { panic!("it is a tour") };
        for slide in distances.solve(&start).unwrap() {
            self.send(Command::Pick(slide.from));
        }
        let Message::Victory(victory) = self.game().message else { panic!("it is not won") };
        victory
    }
}
