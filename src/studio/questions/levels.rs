//! The levels as the studio lists them: each with a picture, and with its own fault if it has one.

use serde::Serialize;

use crate::error::{Error, Mistake, Result};
use crate::host::Limits;
use crate::levels::campaign::Task;
use crate::levels::{Campaign, CampaignLevel};
use crate::outcome::Outcome;
use crate::puzzle::{Puzzle, TaskPlan, TourRules};
use crate::studio::Draft;
use crate::studio::document::Document;
use crate::studio::drawing::{to_svg, without_pictures};
use crate::studio::facts::Verdict;
use crate::view::svg::Picture;
use crate::words::counted;

/// Every thumbnail holds its own copy of the tokens' pictures, so larger ones are left out.
const MOST_ASSET_BYTES: usize = 100_000;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LevelCard {
    /// As SVG. A level that cannot be read has none.
    picture: Option<String>,
    /// None until the level has been searched.
    verdict: Option<Verdict>,
    /// What a sound level asks, such as "par 7".
    summary: String,
    /// Why any other level cannot be played, or is not known to be playable.
    fault: Option<String>,
    fix: Option<String>,
}

impl LevelCard {
    fn broken(self, Mistake { cause, fix, .. }: &Mistake) -> Self {
        let (fault, fix) = (Some(cause.clone()), fix.clone());
        Self { verdict: Some(Verdict::Impossible), fault, fix, ..self }
    }
}

/// A card for each level of `draft`. Each is searched within `limits` of its own. With no `limits` none is,
/// and a level that the engine deals shows only its board.
pub(super) fn cards(draft: &Draft, limits: Option<&Limits>) -> Result<Vec<LevelCard>> {
    let (mistakes, readable) = without_unreadable_levels(draft)?;
    let plan = readable.plan();
    let sketches = plan.levels.iter().map(|level| {
        let picture = sketch(&plan.puzzles[level.puzzle], &level.task);
        LevelCard { picture, ..LevelCard::default() }
    });
    let mut made =
        limits.map(|limits| Campaign::each_level(&readable, limits)).into_iter().flatten();
    let mut cards = sketches.map(|card| match made.next() {
        None => card,
        Some(Ok(Outcome::Found((puzzle, level)))) => sound_card(&puzzle, &level),
        Some(Ok(_)) => LevelCard {
            verdict: Some(Verdict::Unknown),
            fault: Some("it takes too long to check here".to_owned()),
            fix: Some("save the file, and run `engine check` on it".to_owned()),
            ..card
        },
        Some(Err(error)) => card.broken(&error.mistakes()[0]),
    });
    let card = |mistake: &Option<Mistake>| match mistake {
        Some(mistake) => Some(LevelCard::default().broken(mistake)),
        None => cards.next(),
    };
    Ok(mistakes.iter().filter_map(card).collect())
}

/// One sentence on all of `cards`.
pub(super) fn summary(cards: &[LevelCard]) -> String {
    let count = |verdict| cards.iter().filter(|card| card.verdict == Some(verdict)).count();
    let levels = counted(cards.len(), "level");
    match (count(Verdict::Impossible), count(Verdict::Unknown)) {
        (0, 0) => format!("{levels}, and all can be solved."),
        (0, unknown) => format!("{levels}, of which {unknown} could not be checked."),
        (broken, _) => format!("{levels}, of which {broken} cannot be played."),
    }
}

/// The puzzle of `draft`, and a campaign of only its level at `index`. The others may have any fault.
pub(super) fn only(
    draft: &Draft,
    index: usize,
    limits: &Limits,
) -> Result<(Puzzle, Outcome<Campaign>)> {
    let (mistakes, readable) = without_unreadable_levels(draft)?;
    if let Some(Some(Mistake { cause, .. })) = mistakes.get(index) {
        return Err(Error::new(cause));
    }
    let left_out = mistakes.iter().take(index).flatten().count();
    let campaign = Campaign::of_one_level(&readable, index - left_out, limits)?;
    Ok((readable, campaign))
}

/// By level, a mistake in its text; and the puzzle of the levels that have none.
fn without_unreadable_levels(draft: &Draft) -> Result<(Vec<Option<Mistake>>, Puzzle)> {
    let (mut document, folder) = (Document::parse(&draft.text)?, draft.folder());
    let error = Puzzle::parse_in(&draft.text, &folder, true).err();
    let mistakes = Vec::from_iter(document.level_spans().iter().map(|level| {
        let starts = |mistake: &Mistake| mistake.span.as_ref().map(|span| span.start);
        let all = error.iter().flat_map(Error::mistakes);
        let own = all.filter(|mistake| starts(mistake).is_some_and(|at| level.contains(&at)));
        // A misspelt key tells more than that the level as a whole lacks something.
        own.min_by_key(|mistake| starts(mistake) == Some(level.start)).cloned()
    }));
    for index in (0..mistakes.len()).rev().filter(|&index| mistakes[index].is_some()) {
        document.remove_level(index)?;
    }
    Ok((mistakes, Puzzle::parse_in(&document.to_string(), &folder, true)?))
}

fn sound_card(puzzle: &Puzzle, level: &CampaignLevel) -> LevelCard {
    let (picture, tour) = match &level.tasks[0] {
        Task::Slide(problem) => {
            (thumbnail(puzzle, Picture::Position(&problem.position, &[])), None)
        }
        Task::Tour { rules, .. } => (tour_thumbnail(puzzle, rules), Some(rules)),
    };
    let summary = match (level.par, level.grade) {
        (Some(par), _) => format!("par {}", par.moves),
        (_, Some(grade)) => grade.name().to_owned(),
        _ if tour.is_some_and(|rules| rules.waypoints.is_some()) => "waypoints".to_owned(),
        _ if tour.is_some_and(|rules| rules.given.is_some()) => "clues".to_owned(),
        _ => "a tour".to_owned(),
    };
    LevelCard { picture, verdict: Some(Verdict::Solvable), summary, ..LevelCard::default() }
}

/// As much of a level as its text tells.
fn sketch(puzzle: &Puzzle, task: &TaskPlan) -> Option<String> {
    match task {
        TaskPlan::Position(position) => thumbnail(puzzle, Picture::Position(position, &[])),
        TaskPlan::Tour(rules) => tour_thumbnail(puzzle, rules),
        _ => thumbnail(puzzle, Picture::Given(&[])),
    }
}

fn tour_thumbnail(puzzle: &Puzzle, rules: &TourRules) -> Option<String> {
    let puzzle = puzzle.with_tour(rules.clone());
    thumbnail(&puzzle, Picture::of_clues(&puzzle))
}

fn thumbnail(puzzle: &Puzzle, picture: Picture) -> Option<String> {
    let bytes: Option<usize> =
        puzzle.look().token_assets().map(|asset| asset.base64().map(str::len)).sum();
    match bytes {
        Some(..=MOST_ASSET_BYTES) => to_svg(picture, puzzle).ok(),
        _ => to_svg(picture, &without_pictures(puzzle)).ok(),
    }
}
