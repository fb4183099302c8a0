//! The session: it passes each command and answer to the scene in hand, and changes scenes.

use std::time::Duration;

use super::campaign::CampaignRules;
use super::context::{Context, Destination};
use super::level_map::LevelMap;
use super::numbering::Numbering;
use super::round::Round;
use super::rules::NumberGame;
use super::save::{Origin, SavedGame};
use super::scene::Scene;
use super::search::Query;
use super::sliding::Sliding;
use super::touring::Touring;
use super::{
    Answer, Command, Daily, Frame, Narrator, Opening, Options, Overview, Save, SaveFault, Search,
    Times, check_size,
};
use crate::board::{Board, Direction};
use crate::error::{Error, Result};
use crate::levels::{Campaign, Date};
use crate::puzzle::{Game, Puzzle, TourRules};
use crate::words::Phrasebook;

/// Whether the player stays with a session after a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// They do.
    Stay,
    /// They have backed out of it. A front end with nowhere else to go may ignore this.
    Leave,
}

/// One player's time with one puzzle. [The module](super) shows how to drive it.
///
/// Times are durations since any fixed moment, and should never go back.
#[derive(Debug)]
pub struct Session {
    context: Context,
    scene: Box<dyn Scene>,
    /// Whether the last command was [`Command::Copy`].
    has_copied: bool,
}

impl Session {
    /// Opens a session. It is an error if the board is too large, if the opening cannot be played,
    /// or if anything in `options` belongs to another puzzle. While the number of levels is
    /// unknown, a level that turns out to be locked or missing is told on the map instead.
    pub fn new(puzzle: &Puzzle, options: Options) -> Result<Self> {
        check_size(puzzle.board())?;
        options.tour.iter().try_for_each(|rules| rules.check(puzzle.board()))?;
        let game = if options.tour.is_some() { Game::Tour } else { Game::Slide };
        options.campaign.iter().try_for_each(|campaign| campaign.check_for(puzzle, game))?;
        let new_save = Save::new(puzzle, &options);
        let Options { tour, opening, campaign, today, seed, save, resumes, letters, shows_minimum } =
            options;
        let is_daily = campaign.as_ref().is_some_and(|campaign| campaign.days().is_some());
        if is_daily && today.is_none() {
            return Err(Error::new("a daily campaign needs the player's date")
                .fix("give it as `today` in the options"));
        }
        if save.as_ref().is_some_and(|save| save.key() != new_save.key()) {
            return Err(Error::new("the save is for another game, board, goal or tour")
                .fix("make it with the same puzzle and options as the session"));
        }
        let mut context = Context {
            home: puzzle.clone(),
            puzzle: puzzle.clone(),
            save: save.unwrap_or(new_save),
            campaign: CampaignRules { levels: campaign, today: today.filter(|_| is_daily) },
            tour,
            letters,
            shows_minimum,
            now: Duration::ZERO,
            seed,
            resumes,
        };
        let first = first_destination(opening, &mut context)?;
        let scene = scene_at(first, &mut context).expect("no opening leads out of the session");
        Ok(Self { context, scene, has_copied: false })
    }

    /// Does what the player asks for.
    pub fn handle(&mut self, command: Command, now: Duration) -> Flow {
        self.set_time(now);
        self.has_copied = command == Command::Copy;
        let daily = self.daily();
        let destination = match command {
            _ if daily.is_some_and(|daily| !daily.allows(command)) => None,
            Command::Today => {
                daily.filter(Daily::offers_today).map(|_| self.context.todays_puzzle())
            }
            Command::Resume(index) => {
                self.other_games().nth(index).and_then(|game| self.context.take_up(game))
            }
            _ => self.scene.handle(command, &mut self.context),
        };
        self.scene.round().into_iter().for_each(|round| self.context.note_day(round));
        destination.map_or(Flow::Stay, |destination| self.go_to(destination))
    }

    /// Tells a daily campaign the player's local date. Call it before each command and each tick. The
    /// date may go back, as it does on a flight to the west. The game on the screen stays there.
    pub fn set_date(&mut self, today: Date) {
        if let Some(date) = &mut self.context.campaign.today {
            *date = today;
        }
    }

    /// Where the player stands, if the campaign is [daily](Campaign::daily).
    pub fn daily(&self) -> Option<Daily> {
        let (level, is_playing) = (self.scene.level(&self.context)?, self.scene.round().is_some());
        Daily::new(&self.context, level, is_playing, self.has_copied)
    }

    /// Lets time pass: the timer runs, a solution plays on, and moves reach the save. Call it a
    /// few times a second, and as often as you draw while the session [is moving](Self::is_moving).
    pub fn tick(&mut self, now: Duration) {
        self.set_time(now);
        self.scene.tick(&mut self.context);
        if self.scene.round().is_some_and(|round| round.is_due_to_save(now)) {
            self.scene.flush(&mut self.context);
        }
    }

    /// Whether a move is to come without another command.
    pub fn is_moving(&self) -> bool {
        self.scene.is_moving()
    }

    /// The searches whose answers are wanted now. Start those that are not running yet, and cancel
    /// those that are no longer listed, dropping their answers.
    pub fn searches(&self) -> Vec<Search> {
        let search = |query: Query| Search::new(self.puzzle(), query);
        self.scene.queries(&self.context).into_iter().map(search).collect()
    }

    /// Takes in an answer. One to a search that is no longer wanted does nothing.
    pub fn answer(&mut self, Answer { search, finding }: Answer) {
        if self.searches().contains(&search)
            && let Some(destination) = self.scene.learn(&search.query, finding, &mut self.context)
        {
            self.go_to(destination);
        }
    }

    /// What to draw, as of the last time given.
    pub fn frame(&self) -> Frame {
        self.scene.frame(&self.context)
    }

    /// What puts the frame into `words`.
    pub fn narrator<'a>(&'a self, words: &'a Phrasebook) -> Narrator<'a> {
        Narrator { words, puzzle: self.puzzle(), campaign: self.campaign(), daily: self.daily() }
    }

    /// After a sliding game, its start and its moves on a line each, as `engine verify` reads them.
    pub fn transcript(&self) -> Option<String> {
        self.scene.transcript(&self.context)
    }

    /// What the player has begun and done, beyond what the frame shows.
    pub fn overview(&self) -> Overview {
        Overview::new(&self.context, self.other_games())
    }

    /// The times of the shuffles that the player has won with no help, if there are any.
    pub fn times(&self) -> Option<Times> {
        Times::new(self.context.record())
    }

    /// Whether the minimum is shown, for a front end that remembers the choice.
    pub fn shows_minimum(&self) -> bool {
        self.context.shows_minimum
    }

    /// Shows a trouble of the front end's own, such as a full disk, until the player's next move.
    /// More pressing messages, such as a victory, come before it.
    #[doc(hidden)]
    pub fn complain(&mut self, clause: &str) {
        self.scene.complain(clause.to_owned());
    }

    /// The save, to store whenever it [has changed](Save::has_changed). A burst of moves reaches it
    /// a few times a second.
    pub fn save(&mut self) -> &mut Save {
        &mut self.context.save
    }

    /// [Imports](Save::import) the progress in `bytes`. If the game on the screen has not been begun,
    /// the player goes on where that progress left off.
    pub fn import(&mut self, bytes: &[u8]) -> Result<(), SaveFault> {
        self.scene.flush(&mut self.context);
        self.context.save.import(bytes)?;
        if self.scene.round().is_some_and(Round::is_untouched) {
            let destination = self.context.continued();
            self.go_to(destination);
        }
        Ok(())
    }

    /// Brings the save up to date with every move and the timer, and has it count as changed if an
    /// earlier store failed. Call it before the last store.
    pub fn flush(&mut self, now: Duration) {
        self.set_time(now);
        self.scene.flush(&mut self.context);
        self.context.save.want_storing();
    }

    /// The puzzle that is played, which may change from level to level.
    pub fn puzzle(&self) -> &Puzzle {
        &self.context.puzzle
    }

    /// The rules of the tour on the screen, if one is.
    pub fn tour(&self) -> Option<&TourRules> {
        self.context.tour_of(self.scene.round()?.task())
    }

    /// The campaign, unless there is none or its length is not known yet.
    pub fn campaign(&self) -> Option<&Campaign> {
        self.context.campaign.levels.as_ref()
    }

    /// Whether its levels earn stars, rather than medals.
    pub fn has_stars(&self) -> bool {
        self.context.campaign.has_stars()
    }

    /// The board, if tokens slide on it or a line is drawn among waypoints, as [`Command::of_key`] wants to know.
    pub fn sliding(&self) -> Option<&Board> {
        self.scene.is_steered().then(|| self.puzzle().board())
    }

    /// Whether [`Command::Go`] in `direction` may move something. It is false only where tokens slide, and none
    /// can go that way.
    pub fn can_steer(&self, direction: Direction) -> bool {
        self.scene.can_steer(direction, &self.context)
    }

    fn other_games(&self) -> impl Iterator<Item = &SavedGame> {
        let shown = self.scene.round().and_then(Round::saved);
        self.context.unfinished().filter(move |&game| {
            game.has_moves() && Some(game) != shown && self.context.is_ours(game)
        })
    }

    fn set_time(&mut self, now: Duration) {
        self.context.now = now;
        if let Some(round) = self.scene.round_mut() {
            round.keep_time(now);
        }
    }

    fn go_to(&mut self, destination: Destination) -> Flow {
        self.scene.flush(&mut self.context);
        let Some(scene) = scene_at(destination, &mut self.context) else { return Flow::Leave };
        self.scene = scene;
        self.set_time(self.context.now);
        Flow::Stay
    }
}

fn first_destination(opening: Opening, context: &mut Context) -> Result<Destination> {
    Ok(match opening {
        Opening::Position(_) if context.campaign.is_daily() => {
            return Err(Error::new("a daily campaign has no position to open with")
                .fix("leave out one or the other"));
        }
        Opening::FreePlay if context.campaign.is_daily() => context.todays_puzzle(),
        Opening::Position(_) if context.tour.is_some() => {
            return Err(
                Error::new("a tour has no position to open with").fix("play the sliding game")
            );
        }
        Opening::Levels | Opening::Level(_) if !context.has_levels() => {
            return Err(Error::new("this tour has no levels").fix(
                "give it a pack that `engine levels --game tour` wrote, or open with free play",
            ));
        }
        Opening::Continue => context.continued(),
        Opening::FreePlay => context.free_play()?,
        Opening::Latest => context.latest(),
        Opening::Position(start) => {
            context.deal(context.puzzle.position(start.tokens().to_vec())?, Origin::Position)
        }
        Opening::Levels => Destination::Levels,
        Opening::Level(level) => {
            if context.campaign.length().is_some() {
                context.campaign.check_open(level, context.record())?;
            }
            Destination::Level(level)
        }
    })
}

/// The scene at `destination`, unless that is outside the session.
fn scene_at(destination: Destination, context: &mut Context) -> Option<Box<dyn Scene>> {
    context.puzzle = match &destination {
        Destination::Outside => return None,
        Destination::Sliding(sliding) => context.puzzle_of(sliding.0.origin).clone(),
        Destination::Tour(deal) => context.puzzle_of(deal.origin).clone(),
        Destination::Levels | Destination::Level(_) => context.home.clone(),
    };
    Some(match destination {
        Destination::Outside => return None,
        Destination::Sliding(sliding) => {
            let (deal, game, known) = *sliding;
            Box::new(Sliding::new(deal, game, known, context))
        }
        Destination::Tour(deal) => match context.tour_of(deal.task.as_ref())?.clone() {
            rules if NumberGame::suits(&rules) => Box::new(Numbering::new(&rules, *deal, context)),
            rules => Box::new(Touring::new(&rules, *deal, context)),
        },
        Destination::Levels => Box::new(LevelMap::new(context)),
        Destination::Level(level) => {
            let mut map = LevelMap::new(context);
            match map.enter(level, context) {
                Some(game) => return scene_at(game, context),
                None => Box::new(map),
            }
        }
    })
}
