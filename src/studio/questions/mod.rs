//! What takes a search to answer, and so is asked of a worker.

mod levels;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use self::levels::LevelCard;
use super::facts::Verdict;
use super::{Draft, blocks};
use crate::board::Cell;
use crate::census::Census;
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::levels::clues::{Reader, set_waypoints};
use crate::levels::{
    Campaign, Difficulty, Generator, Invention, Inventor, Pick, Problem, Shares, Survey,
};
use crate::outcome::Outcome;
use crate::page::{Page, PageOptions};
use crate::puzzle::{Game, Grade, Puzzle, TourRules};
use crate::report::{CensusReport, ClueFacts, CountReport, SolveQuestion, TourQuestion};
use crate::solve::{Solution, Solver};
use crate::tour::Tour;
use crate::tour::count::Count;
use crate::words::{counted, grouped};

/// How long a question may take that the author has not asked.
const FACT_TIME: Duration = Duration::from_secs(15);
const SHOWN_POSITIONS: usize = 6;
/// A longer solution is told of, but not stepped through.
const MOST_STEPS: usize = 2000;
/// A trial should open soon, so the engine deals no more levels for it than this.
const TRIAL_LEVELS: usize = 10;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum Question {
    Solution,
    /// How many positions the blocks can reach.
    Reach,
    Clues,
    Tour,
    /// A card for each level, with only what takes no search.
    LevelPictures,
    Levels,
    Census,
    Tours,
    Positions {
        distance: usize,
        is_tricky: bool,
        seed: u64,
    },
    /// The hardest starts that the puzzle's blocks make.
    Hardest,
    /// A start with new blocks, at this distance or else as far as can be found.
    Invention {
        distance: Option<usize>,
        seed: u64,
    },
    /// New waypoints with one answer. With 0 `walls` they are for the board as it is; otherwise up to so
    /// many new walls take the place of its own.
    Waypoints {
        #[cfg_attr(test, ts(type = "'easy' | 'medium' | 'hard'"))]
        grade: Grade,
        walls: usize,
        seed: u64,
    },
    /// The page that `engine export` writes.
    Game,
    /// A page with every level open, or with only the one at this index.
    Trial(Option<usize>),
    /// A page with only the clues or the waypoints of the file's own board.
    TrialOfClues,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Answer {
    text: String,
    verdict: Option<Verdict>,
    /// Of a solution, each position in turn; of new waypoints, one line that has them and their walls.
    lines: Vec<String>,
    /// Of a solution with blocks, each move in words.
    moves: Vec<String>,
    path: Vec<Cell>,
    /// By distance: how many positions, and what share of them is tricky.
    layers: Vec<(u64, f64)>,
    positions: Vec<(String, Option<Difficulty>)>,
    levels: Vec<LevelCard>,
    /// What stands before the page's module, and after it.
    page: Option<[String; 2]>,
}

impl From<String> for Answer {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl Question {
    /// What is worth knowing of `puzzle`, each with a key that changes whenever its answer may.
    pub(super) fn all_about(puzzle: &Puzzle) -> Vec<(Self, String)> {
        let (own, rules) = (format!("{:x}", puzzle.fingerprint()), puzzle.tour().spelling());
        let has_goal = !blocks::lacks_goal(puzzle);
        let start = puzzle.start().filter(|start| {
            has_goal && !matches!(puzzle.quick_solvability(start), Outcome::Impossible(_))
        });
        // Which positions blocks can reach depends on where they start.
        let origin = puzzle.has_blocks().then(|| puzzle.write_position(puzzle.origin()));
        let slides = puzzle.game() == Game::Slide;
        let tours = !(slides && puzzle.has_blocks());
        let questions = [
            start.map(|start| (Self::Solution, puzzle.write_position(start))),
            origin.clone().map(|origin| (Self::Reach, origin)),
            puzzle.tour().clues().map(|_| (Self::Clues, rules.clone())),
            (slides && has_goal).then(|| (Self::Census, origin.unwrap_or_default())),
            tours.then(|| (Self::Tour, rules.clone())),
            tours.then_some((Self::Tours, rules)),
        ];
        questions
            .into_iter()
            .flatten()
            .map(|(question, key)| (question, format!("{own} {key}")))
            .collect()
    }

    /// The answer for `draft`, whose meaning is `puzzle`.
    pub(super) fn answer(self, draft: &Draft, puzzle: &Puzzle, limits: &Limits) -> Result<Answer> {
        let brief = &limits.clone().time(FACT_TIME);
        let outcome = match self {
            Self::Solution => solution(puzzle, brief),
            Self::Reach => puzzle.count_block_positions(&brief.start()).map(reach).into(),
            Self::Clues => clues(ClueFacts::of(puzzle, brief)?),
            Self::Tour => {
                let problem = TourQuestion::default().problem(puzzle)?;
                problem.find(None, brief).map(|tour| tour_found(&tour))
            }
            Self::Tours => CountReport::new(puzzle, None, brief)?.outcome.map(count),
            Self::LevelPictures => {
                return Ok(Answer { levels: levels::cards(draft, None)?, ..Answer::default() });
            }
            Self::Levels => {
                let levels = levels::cards(draft, Some(brief))?;
                return Ok(Answer { text: levels::summary(&levels), levels, ..Answer::default() });
            }
            Self::Census => CensusReport::new(puzzle, brief).outcome.map(|survey| census(&survey)),
            Self::Positions { distance, is_tricky, seed } => positions(
                puzzle,
                distance,
                if is_tricky && !puzzle.has_blocks() { Pick::Tricky } else { Pick::Uniform },
                seed,
                limits,
            ),
            Self::Hardest => hardest(puzzle, limits)?,
            Self::Invention { distance, seed } => {
                Inventor::new(puzzle)?.invent(distance, seed, limits).map(invention)
            }
            Self::Waypoints { grade, walls, seed } => waypoints(puzzle, grade, walls, seed, brief)?,
            Self::Game => Page::new(puzzle, page_options(), limits)?.map(page),
            Self::Trial(None) => trial(puzzle, limits)?.map(page),
            Self::Trial(Some(index)) => trial_of_level(draft, index, limits)?.map(page),
            Self::TrialOfClues => {
                let tour = puzzle.for_one_tour(puzzle.tour().clone());
                Page::new(&tour, page_options(), limits)?.map(page)
            }
        };
        let verdict = Verdict::of(&outcome);
        let answer: Answer = match outcome {
            Outcome::Found(answer) => answer,
            Outcome::Impossible(_) if matches!(self, Self::Census) => {
                "None, since the start cannot be solved.".to_owned().into()
            }
            Outcome::Impossible(reason) => format!("None: {reason}.").into(),
            Outcome::GaveUp(_)
                if matches!(self, Self::Reach | Self::Census | Self::Hardest)
                    && puzzle.has_blocks() =>
            {
                "These blocks have too many positions to list here.".to_owned().into()
            }
            Outcome::GaveUp(_) if matches!(self, Self::Census | Self::Tours) => {
                "The board is too large to count here.".to_owned().into()
            }
            Outcome::GaveUp(stop) => format!("Not found out: {stop}.").into(),
        };
        Ok(Answer { verdict: answer.verdict.or(Some(verdict)), ..answer })
    }
}

fn solution(puzzle: &Puzzle, limits: &Limits) -> Outcome<Answer> {
    let start = puzzle.start().unwrap_or(puzzle.goal());
    let report = SolveQuestion::default().ask(puzzle, &Solver::new(puzzle), start.clone(), limits);
    let mut lines = vec![puzzle.write_position(start)];
    let is_short = report.solution().is_some_and(|solution| solution.slides.len() <= MOST_STEPS);
    let moves = report.words().filter(|_| is_short).unwrap_or_default();
    if is_short && puzzle.has_blocks() {
        lines.extend(report.positions_by_move().map(|after| puzzle.write_position(&after)));
    } else if is_short {
        lines.extend(report.steps().map(|(_, after)| puzzle.write_position(&after)));
    }
    report.outcome.map(|Solution { length, optimal, lower_bound, .. }| {
        let proof = if optimal {
            "proven shortest".to_owned()
        } else {
            format!("and none is shorter than {}", grouped(lower_bound))
        };
        Answer { lines, moves, ..format!("{}, {proof}.", counted(length, "move")).into() }
    })
}

fn reach(positions: u64) -> Answer {
    format!("{} can be reached from the start.", grouped(positions)).into()
}

fn hardest(puzzle: &Puzzle, limits: &Limits) -> Result<Outcome<Answer>> {
    if blocks::lacks_goal(puzzle) {
        return Err(Error::new("the goal names no block").fix("say where one must end"));
    }
    Ok(Census::of_all_starts(puzzle, limits).map(|Census { counts, hardest, .. }| {
        let shown = hardest.iter().take(SHOWN_POSITIONS);
        let text = format!(
            "These blocks have {}, and the hardest takes {}.",
            counted(counts.iter().sum::<u64>() as usize, "solvable start"),
            counted(counts.len() - 1, "move")
        );
        let positions = shown.map(|start| (puzzle.write_position(start), None)).collect();
        Answer { positions, ..text.into() }
    }))
}

fn invention(Invention { puzzle, position, distance }: Invention) -> Answer {
    Answer {
        positions: vec![(puzzle.write_position(&position), None)],
        ..format!("This new puzzle takes {}.", counted(distance, "move")).into()
    }
}

fn waypoints(
    puzzle: &Puzzle,
    grade: Grade,
    walls: usize,
    seed: u64,
    limits: &Limits,
) -> Result<Outcome<Answer>> {
    // A graph has edges of its own rather than walls, so it keeps them all.
    let walls = if puzzle.board().geometry().grid().is_some() { walls } else { 0 };
    let board = if walls > 0 { puzzle.board().without_walls() } else { puzzle.board().clone() };
    let rules = TourRules { closed: puzzle.tour().closed, ..TourRules::default() };
    let set = set_waypoints(&Puzzle::new(board).with_tour(rules), grade, walls, seed, limits)?;
    Ok(set.map(|(set, _)| {
        let numbers = set.tour().waypoints.as_deref().unwrap_or_default();
        let line = set.write_waypoints(numbers, &Vec::from_iter(set.board().walls()));
        Answer { lines: vec![line], ..Answer::default() }
    }))
}

fn count(Count { directed, undirected, .. }: Count) -> Answer {
    let both = format!(", or {} if a tour and its reverse are one", grouped(&undirected));
    format!("{}{}.", grouped(&directed), if directed == undirected { "" } else { &both }).into()
}

fn tour_found(tour: &Tour) -> Answer {
    let path = tour.cells().chain(tour.cells().take(usize::from(tour.is_closed()))).collect();
    Answer {
        path,
        ..String::from(if tour.is_closed() { "There is a closed one." } else { "There is one." })
            .into()
    }
}

fn clues(ClueFacts { outcome, grade, .. }: ClueFacts) -> Outcome<Answer> {
    let judged = |verdict, text: String| Answer { verdict: Some(verdict), ..text.into() };
    outcome.map(|completion| match (completion.unique, &completion.other, grade) {
        (_, _, Some(grade)) => {
            judged(Verdict::Unique, format!("They have one answer, and are {}.", grade.name()))
        }
        (Ok(true), ..) => judged(Verdict::Unique, "They have one answer.".to_owned()),
        (_, Some(other), _) => Answer {
            path: tour_found(other).path,
            ..judged(Verdict::Ambiguous, "They have several answers.".to_owned())
        },
        _ => "They have an answer, but it is not proven the only one.".to_owned().into(),
    })
}

fn census(survey: &Survey) -> Answer {
    let counts = &survey.census.counts;
    let tricky = survey.total().map_or(String::new(), |Shares { tricky, is_exact, .. }| {
        format!(" {}{:.0}% are tricky.", if is_exact { "" } else { "About " }, 100.0 * tricky)
    });
    let share = |distance: usize| survey.shares.get(distance).map_or(0.0, |shares| shares.tricky);
    Answer {
        layers: counts
            .iter()
            .enumerate()
            .map(|(distance, &count)| (count, share(distance)))
            .collect(),
        ..format!(
            "The farthest positions are {} from the goal, and the mean is {:.1}.{tricky}",
            counted(counts.len() - 1, "move"),
            survey.census.mean()
        )
        .into()
    }
}

fn positions(
    puzzle: &Puzzle,
    distance: usize,
    pick: Pick,
    seed: u64,
    limits: &Limits,
) -> Outcome<Answer> {
    let generator = Generator::new(puzzle).with_pick(pick);
    let measured = |Problem { position, .. }: &Problem| {
        let measure =
            || generator.difficulty(position, &limits.clone().time(Duration::from_secs(2))).found();
        // Detours and decoys are measured on tokens of one cell.
        (puzzle.write_position(position), (!puzzle.has_blocks()).then(measure).flatten())
    };
    generator.level(distance, SHOWN_POSITIONS, seed, limits).map(|level| Answer {
        positions: level.problems.iter().map(measured).collect(),
        ..Answer::default()
    })
}

fn trial(puzzle: &Puzzle, limits: &Limits) -> Result<Outcome<Page>> {
    let mut options = page_options();
    if puzzle.has_levels() {
        options.pack = Campaign::of(puzzle, limits)?.found().map(Campaign::for_trial);
    } else if puzzle.game() == Game::Slide {
        options.levels = Some(TRIAL_LEVELS);
    }
    match Page::new(puzzle, options, limits)? {
        // The board is not that deep.
        Outcome::Impossible(_) => Page::new(puzzle, page_options(), limits),
        outcome => Ok(outcome),
    }
}

fn trial_of_level(draft: &Draft, index: usize, limits: &Limits) -> Result<Outcome<Page>> {
    let (puzzle, campaign) = levels::only(draft, index, limits)?;
    match campaign.into_result() {
        Ok(pack) => Page::new(&puzzle, PageOptions { pack: Some(pack), ..page_options() }, limits),
        Err(halt) => Ok(Err(halt).into()),
    }
}

fn page_options() -> PageOptions {
    PageOptions { reader: Reader::Studio, ..PageOptions::default() }
}

fn page(page: Page) -> Answer {
    let text = page.shortfall().map_or(String::new(), |(levels, stop)| {
        format!("The campaign has only {}: {stop}.", counted(levels, "level"))
    });
    Answer { page: Some(page.around_module()), ..text.into() }
}
