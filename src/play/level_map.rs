//! The scene that shows a campaign, and from which its levels are entered.

use super::campaign::Terms;
use super::context::{Context, Destination};
use super::save::Origin;
use super::scene::Scene;
use super::search::{Finding, Query};
use super::{Chapter, Command, Frame, LevelsFrame, Message};
use crate::board::Direction;
use crate::error::{self};
use crate::levels::Campaign;
use crate::levels::campaign::Task;
use crate::outcome::Halt;

/// What the player is waiting for.
#[derive(Clone, Copy, Debug)]
enum Wait {
    /// The number of levels, and after that perhaps the level under the cursor.
    Length { then_enter: bool },
    /// The level under the cursor.
    Level { seed: u64 },
}

#[derive(Debug)]
pub(super) struct LevelMap {
    /// The level under the cursor, from 1.
    cursor: usize,
    wait: Option<Wait>,
    trouble: Option<Message>,
}

impl LevelMap {
    /// The cursor starts on the level in hand, or else on the next to pass. Among days it starts on
    /// the latest.
    pub(super) fn new(context: &Context) -> Self {
        let in_hand = context.unfinished().find_map(|game| context.campaign.level_of(game.origin));
        let is_measured = context.campaign.length().is_some();
        let wait = (!is_measured).then_some(Wait::Length { then_enter: false });
        let mut map = Self { cursor: 1, wait, trouble: None };
        let latest_day = context.campaign.length().filter(|_| context.campaign.is_daily());
        let next = || context.campaign.next_level(context.record());
        map.point_at(latest_day.or(in_hand).unwrap_or_else(next), context);
        map
    }

    fn point_at(&mut self, level: usize, context: &Context) {
        self.cursor = level.min(context.campaign.length().unwrap_or(usize::MAX)).max(1);
    }

    /// Resumes or deals `level`, or else starts to wait for it.
    pub(super) fn enter(&mut self, level: usize, context: &mut Context) -> Option<Destination> {
        if context.campaign.length().is_none() {
            self.point_at(level, context);
            self.wait = Some(Wait::Length { then_enter: true });
            return None;
        }
        self.point_at(level, context);
        // A game in hand stays open, even if it was begun in a campaign of another length.
        if let Some(resumed) =
            context.resume(|game| context.campaign.level_of(game.origin) == Some(level))
        {
            return Some(resumed);
        }
        if let Err(error) = context.campaign.check_open(level, context.record()) {
            self.trouble = Some(if level == self.cursor {
                Message::Locked { level }
            } else {
                Message::Trouble(error.to_string())
            });
            return None;
        }
        let seed = context.take_seed();
        let tasks = context.campaign.level(level).map_or(&[][..], |own| &own.tasks);
        // Seeds count up, so dealing a level again and again goes round its tasks.
        let Some(turn) = seed.checked_rem(tasks.len() as u64) else {
            self.wait = Some(Wait::Level { seed });
            return None;
        };
        Some(context.deal_level(level, tasks[turn as usize].clone()))
    }

    /// What was waited for, or else a complaint of why there is nothing.
    fn found<T>(&mut self, result: Result<T, Halt>) -> Option<T> {
        if let Err(halt) = &result {
            self.complain(format!("no level could be made: {halt}"));
        }
        result.ok()
    }

    /// What was made, or else a complaint of why there is nothing.
    fn made<T>(&mut self, result: error::Result<T>) -> Option<T> {
        result.map_err(|error| self.complain(error.to_string())).ok()
    }

    fn message(&self, context: &Context) -> Message {
        match (self.wait, &self.trouble) {
            (Some(Wait::Length { .. }), _) => Message::MeasuringCampaign,
            (Some(Wait::Level { .. }), _) => Message::MakingLevel,
            (None, Some(trouble)) => trouble.clone(),
            (None, None) => {
                let (campaign, level) = (&context.campaign, self.cursor);
                let best = campaign.best(level, context.record());
                let grade = campaign.level(level).and_then(|own| own.grade);
                match campaign.terms_of(level) {
                    Terms { most: Some(moves), .. } => Message::Task { moves, best },
                    Terms { par: Some(par), .. } => Message::Par { par, best },
                    _ => Message::TourTask { grade, best },
                }
            }
        }
    }
}

impl Scene for LevelMap {
    fn handle(&mut self, command: Command, context: &mut Context) -> Option<Destination> {
        let level = match command {
            Command::Back if matches!(self.wait, Some(Wait::Level { .. })) => self.cursor,
            Command::Back => return Some(Destination::Outside),
            Command::FreePlay => return self.made(context.free_play()),
            Command::PlayStart => return context.own_start(),
            Command::PlayShuffle if context.tour.is_none() => {
                let in_hand =
                    context.resume(|game| matches!(game.origin, Origin::Shuffle | Origin::Replay));
                return in_hand.or_else(|| self.made(context.shuffle()));
            }
            Command::Continue => return Some(context.continued()),
            _ if self.wait.is_some() => return None,
            Command::Confirm => return self.enter(self.cursor, context),
            Command::PlayLevel(level) => return self.enter(level, context),
            _ if context.campaign.length().is_none() => return None,
            Command::PointAtLevel(level) => level,
            Command::Go(Direction::West) | Command::Previous => self.cursor - 1,
            Command::Go(Direction::East) | Command::Next => self.cursor + 1,
            _ => return None,
        };
        self.point_at(level, context);
        self.wait = None;
        self.trouble = None;
        None
    }

    fn queries(&self, _: &Context) -> Vec<Query> {
        Vec::from_iter(self.wait.map(|wait| match wait {
            Wait::Length { .. } => Query::CampaignLength,
            Wait::Level { seed } => Query::Level { level: self.cursor, seed },
        }))
    }

    fn learn(&mut self, _: &Query, finding: Finding, context: &mut Context) -> Option<Destination> {
        match (self.wait.take()?, finding) {
            (Wait::Length { then_enter }, Finding::CampaignLength(length)) => {
                let levels = Campaign::by_distance(&context.home, self.found(length)?);
                context.campaign.levels = Some(self.made(levels)?);
                if then_enter {
                    return self.enter(self.cursor, context);
                }
                self.point_at(self.cursor, context);
                None
            }
            (_, Finding::Level(problem)) => {
                Some(context.deal_level(self.cursor, Task::Slide(self.found(problem)?)))
            }
            _ => None,
        }
    }

    fn frame(&self, context: &Context) -> Frame {
        let (record, campaign) = (context.record(), &context.campaign);
        let starred = campaign.length().filter(|_| campaign.has_stars()).unwrap_or(0);
        let is_late = |level: &usize| {
            let day = campaign.date_of(*level).map(|date| record.days.get(date));
            day.is_some_and(|day| day.solved.is_some() && !day.counts)
        };
        let chapters =
            campaign.levels.iter().flat_map(Campaign::chapters).map(|(title, levels)| Chapter {
                title: title.to_owned(),
                first: *levels.start(),
                last: *levels.end(),
            });
        Frame::Levels(Box::new(LevelsFrame {
            levels: campaign.progress(record),
            stars: (1..=starred)
                .map(|level: usize| campaign.standing(level, record).stars)
                .collect(),
            chapters: chapters.collect(),
            late: (1..=starred).filter(is_late).collect(),
            cursor: self.cursor,
            medals: campaign.medals(|level: usize| record.has_mastered(level)),
            earlier_medals: campaign.earlier_medals(record),
            message: self.message(context),
        }))
    }

    fn level(&self, _: &Context) -> Option<usize> {
        Some(self.cursor)
    }

    fn tick(&mut self, context: &mut Context) {
        // If the date has gone back, the day under the cursor may be gone.
        self.point_at(self.cursor, context);
    }

    fn complain(&mut self, clause: String) {
        self.trouble = Some(Message::Trouble(clause));
    }
}
