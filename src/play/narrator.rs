//! Finds the words for a frame, the same in every front end.

use serde::Serialize;

use super::{
    Conflict, Daily, GameFrame, LevelProgress, LevelResult, LevelsFrame, Medal, Message, Overview,
    Played, Reason, Refusal, Score, Unfinished, Victory,
};
use crate::board::{Cell, Direction};
use crate::levels::clues::Grade;
use crate::levels::{Campaign, CampaignLevel};
use crate::puzzle::Puzzle;
use crate::slide::{Metric, Slide, Token};
use crate::tour;
use crate::words::Phrasebook;

/// What to tell the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Telling {
    /// How it should look.
    pub tone: Tone,
    /// The main thing.
    pub headline: String,
    /// What more there is to say, if anything.
    pub remark: String,
}

/// What kind of news a [`Telling`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Tone {
    Plain,
    Hint,
    Warning,
    Victory,
}

/// Puts a session's frames into words, from [`Session::narrator`](super::Session::narrator).
#[derive(Clone, Copy, Debug)]
pub struct Narrator<'a> {
    /// Its phrases.
    pub words: &'a Phrasebook,
    /// The puzzle on the screen.
    pub puzzle: &'a Puzzle,
    pub(super) campaign: Option<&'a Campaign>,
    /// Where the player stands, if the campaign is daily.
    pub daily: Option<Daily>,
}

fn joined<const N: usize>(sentences: [Option<String>; N]) -> String {
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

impl<'a> Narrator<'a> {
    /// What to say under the board.
    pub fn game(self, frame: &GameFrame) -> Telling {
        match &frame.message {
            Message::Victory(victory) => self.victory(victory, frame),
            message => self.message(message, &frame.route),
        }
    }

    /// What to say under the map: of the level under the cursor, and of them all.
    pub fn map(self, map: &LevelsFrame) -> Telling {
        let is_passed = |progress: &&LevelProgress| {
            matches!(progress, LevelProgress::Passed | LevelProgress::PassedWithHint)
        };
        let (passed, levels) = (map.levels.iter().filter(is_passed).count(), map.levels.len());
        let mut telling = match map.message {
            Message::MakingLevel => self.plain(self.words.say("making", &[("level", &map.cursor)])),
            ref message => self.message(message, &[]),
        };
        if let Some(daily) = self.daily {
            return self.day_map(daily, telling);
        }
        if matches!(
            map.message,
            Message::Task { .. } | Message::Par { .. } | Message::TourTask { .. }
        ) {
            let title =
                self.title(Some(map.cursor)).map_or(String::new(), |title| format!(" · {title}"));
            telling.headline =
                format!("{} {}{title}: {}", self.words.get("level"), map.cursor, telling.headline);
        }
        let tally = self.words.say("tally", &[("passed", &passed), ("levels", &levels)]);
        Telling { remark: if levels > 0 { tally } else { String::new() }, ..telling }
    }

    /// The stars that some levels have earned, out of those that they could, as in "★ 7/15". `stars` is by level.
    pub fn star_total(self, stars: &[u8]) -> String {
        let earned: usize = stars.iter().map(|&stars| usize::from(stars)).sum();
        format!("★ {earned}/{}", 3 * stars.len())
    }

    /// The title of the chapter that `level` is in.
    pub fn chapter(self, level: Option<usize>) -> Option<&'a str> {
        let (level, chapters) = (level?, self.campaign?.chapters());
        chapters.into_iter().find(|(_, levels)| levels.contains(&level)).map(|(title, _)| title)
    }

    /// Which cells are one move apart, where the board's moves have a name.
    pub fn move_rule(self) -> Option<&'a str> {
        Some(self.words.get(match self.puzzle.board().moves_name()? {
            "adjacent" => "rule_sides",
            "king" => "rule_king",
            "knight" => "rule_knight",
            _ => return None,
        }))
    }

    fn level(self, number: Option<usize>) -> Option<&'a CampaignLevel> {
        self.campaign?.level(number?)
    }

    /// What the author calls `level`.
    pub fn title(self, level: Option<usize>) -> Option<&'a str> {
        self.level(level)?.title.as_deref()
    }

    /// What the author says of `level`.
    pub fn text(self, level: Option<usize>) -> Option<&'a str> {
        self.level(level)?.text.as_deref()
    }

    /// What the author says of `level` or else of the puzzle, and what its picture cannot show.
    pub fn about(self, level: Option<usize>) -> String {
        let board = self.puzzle.board();
        let is_linked = board.geometry().grid().is_some() && board.links().next().is_some();
        let of_board =
            self.phrase_if(board.wrap().any(), "wraps").or(self.phrase_if(is_linked, "linked"));
        let text = self.text(level).or(self.puzzle.description()).map(str::to_owned);
        // A description is taken to say how a tour moves.
        let rule = self.day_rule().filter(|_| text.is_none()).map(str::to_owned);
        let counting = match self.puzzle.metric() {
            Metric::Run => Some("in_runs"),
            Metric::Straight if self.puzzle.is_searched_as_blocks() => Some("in_lines"),
            Metric::Drag if self.puzzle.is_searched_as_blocks() => Some("in_drags"),
            _ => None,
        };
        joined([rule, text.or(of_board), counting.map(|key| self.words.get(key).to_owned())])
    }

    /// The key of what [`Command::Confirm`](super::Command::Confirm) does after `victory`.
    pub fn onward(self, victory: &Victory) -> &'static str {
        match victory.level {
            None => "play_again",
            Some(_) if self.daily.is_some() => "days",
            Some(LevelResult { is_passed: false, .. }) => "try_again",
            Some(result) if result.next_level().is_some() => "next_level",
            Some(LevelResult { stars: None, .. }) => "see_medals",
            Some(_) => "levels",
        }
    }

    /// What to say if `victory` has earned a medal, or ended a chapter or the campaign.
    pub fn award(self, victory: &Victory) -> Option<Telling> {
        let LevelResult { level, ends_campaign, medal, .. } =
            victory.level.filter(|result| result.is_passed)?;
        let of_level = |key: &str| self.words.say(key, &[("level", &level)]);
        let (headline, remark) = if ends_campaign {
            (
                self.words.get("complete").to_owned(),
                joined([medal.map(|medal| self.medal(medal)), Some(of_level("ending"))]),
            )
        } else if let Some(chapter) = self.chapter(Some(level))
            && let Some(next) = self.chapter(Some(level + 1)).filter(|&next| next != chapter)
        {
            let say = |key: &str, title: &str| self.words.say(key, &[("title", &title)]);
            (say("chapter_done", chapter), say("next_chapter", next))
        } else {
            (self.medal(medal.filter(|medal| medal.is_earned)?), of_level("earned"))
        };
        Some(Telling { tone: Tone::Victory, headline, remark })
    }

    /// What a medal is called.
    pub fn medal_name(self, medal: Medal) -> &'a str {
        self.words.get(&medal.name.to_ascii_lowercase())
    }

    /// The offer to take up `game`.
    pub fn unfinished(self, game: &Unfinished) -> String {
        let date = game.level.and_then(|level| self.date_of(level)).map(|date| self.date(date));
        let key = match (&date, game.level) {
            (Some(_), _) => "resume_day",
            (None, Some(_)) => "resume_level",
            (None, None) => "resume_game",
        };
        self.words.say(
            key,
            &[
                ("level", &game.level.unwrap_or(0)),
                ("date", &date.unwrap_or_default()),
                ("moves", &game.moves),
                ("time", &self.words.clock(game.time)),
            ],
        )
    }

    /// From how many starts the player has made a tour, if from any.
    pub fn tours(self, overview: &Overview) -> Option<String> {
        let Overview { starts_toured: starts, starts_unaided: unaided, .. } = overview;
        (*starts > 0).then(|| self.words.say("tours", &[("starts", starts), ("unaided", unaided)]))
    }

    fn medal(self, medal: Medal) -> String {
        self.words.say(
            if medal.is_earned { "medal" } else { "no_medal" },
            &[("name", &self.medal_name(medal))],
        )
    }

    fn phrase_if(self, holds: bool, key: &str) -> Option<String> {
        holds.then(|| self.words.get(key).to_owned())
    }

    fn plain(self, headline: String) -> Telling {
        Telling { tone: Tone::Plain, headline, remark: String::new() }
    }

    /// `route` is that of the drag which a hint or a review shows.
    fn message(self, message: &Message, route: &[Slide]) -> Telling {
        use Tone::{Hint, Plain, Warning};
        let words = self.words;
        let phrase = |key: &str| words.get(key).to_owned();
        let with = |key: &str, name: &str, number: usize| words.say(key, &[(name, &number)]);
        let then = |first: String, second: Option<String>| joined([Some(first), second]);
        let (tone, headline) = match *message {
            Message::Quiet | Message::Victory(_) => (Plain, phrase("quiet")),
            Message::Trouble(ref clause) => (Warning, sentence(clause)),
            Message::Resumed => (Plain, phrase("resumed")),
            Message::Replaced => (Plain, phrase("replaced")),
            Message::Autoplay { is_paused, .. } => {
                (Plain, phrase(if is_paused { "paused" } else { "playing" }))
            }
            Message::Searching => (Hint, phrase("searching")),
            Message::NoHint => (Hint, phrase("no_hint")),
            Message::Goal => (Plain, phrase("this_is_goal")),
            Message::PickBlank if self.puzzle.has_blocks() => (Plain, phrase("pick_place")),
            Message::PickBlank => (Plain, phrase("pick_blank")),
            Message::Unsolvable(ref reason) => {
                (Warning, words.say("unsolvable", &[("reason", &reason.summary)]))
            }
            Message::OffShortest => (Warning, phrase("off_shortest")),
            Message::HintWithheld => {
                (Warning, then(phrase("off_shortest"), Some(phrase("hint_anyway"))))
            }
            Message::Task { moves, best } => {
                (Plain, then(with("task", "moves", moves), self.best("best", best)))
            }
            Message::Par { par, best } => {
                let key = if par.is_proven { "par" } else { "par_unproven" };
                (Plain, then(with(key, "moves", par.moves), self.best("best", best)))
            }
            Message::TourTask { grade, best } => (
                Plain,
                then(phrase(grade.map_or("tour_task", Grade::name)), self.best("best_time", best)),
            ),
            Message::Slide { token, direction, is_proven, is_off_shortest, .. } => {
                let doubt = self
                    .phrase_if(is_off_shortest, "still_off")
                    .or(self.phrase_if(!is_proven, "not_proven"));
                (
                    Hint,
                    then(
                        self.slide(["move_token", "move_to_mark"], token, direction, route),
                        doubt,
                    ),
                )
            }
            Message::Reviewing => (Plain, phrase("reviewing")),
            Message::Flawless { is_proven } => {
                (Plain, phrase(if is_proven { "flawless" } else { "review_unproven" }))
            }
            Message::Loss { number, wasted, index, count, token, direction, .. } => {
                let loss = words.say(
                    "mistake",
                    &[("number", &number), ("lost", &wasted), ("index", &index), ("count", &count)],
                );
                let hint = self.slide(["better_token", "better_to_mark"], token, direction, route);
                (Hint, then(loss, Some(words.say("better", &[("hint", &hint)]))))
            }
            Message::ChooseStart { must_close } => {
                (Plain, then(phrase("choose_start"), self.phrase_if(must_close, "must_close")))
            }
            Message::ChooseMove { has_fixed_steps } => {
                let advice = if has_fixed_steps { "fixed_steps" } else { "onward_moves" };
                (Plain, then(phrase("choose_move"), Some(phrase(advice))))
            }
            Message::DeadEnd { left, .. } => (Warning, with("dead_end", "cells", left)),
            Message::NotClosed => (Warning, phrase("not_closed")),
            Message::Visit(_) => (Hint, phrase("visit_mark")),
            Message::Undo { moves, is_proven } => {
                (Hint, with(if is_proven { "go_back" } else { "go_back_unproven" }, "moves", moves))
            }
            Message::NoTour(ref reason) => (Warning, words.say("no_tour", &[("reason", reason)])),
            Message::DrawLine { next: Some(1) } => (Plain, phrase("begin_line")),
            Message::DrawLine { next: Some(next) } => (Plain, with("lead_on", "number", next)),
            Message::DrawLine { next: None } => (Plain, phrase("tour_task")),
            Message::CellsLeftOver { left } => (Warning, with("left_over", "cells", left)),
            Message::Refused(refusal) => (Warning, self.refusal(refusal)),
            Message::LeadOn { cell, reason, ref ruled_out } => {
                return self.deduction(cell, reason, ruled_out);
            }
            Message::CutBack { .. } => (Hint, phrase("cut_back")),
            Message::ChooseNumber => (Plain, phrase("choose_number")),
            Message::CountOn { step } => (Plain, with("count_on", "step", step)),
            Message::EnterNumber => (Plain, phrase("enter_number")),
            Message::Conflict(Conflict::Twice { step }) => (Warning, with("twice", "step", step)),
            Message::Conflict(Conflict::TooFar { steps: [first, second] }) => {
                (Warning, words.say("too_far", &[("first", &first), ("second", &second)]))
            }
            Message::Write { step, reason, .. } => {
                let key = match reason {
                    Reason::OnlyCell => "only_cell",
                    Reason::OnlyNumber => "only_number",
                    Reason::OthersFail => "others_fail",
                    Reason::Choice => "not_forced",
                };
                (Hint, with(key, "step", step))
            }
            Message::RubOut { step, .. } => (Hint, with("rub_out", "step", step)),
            Message::MeasuringCampaign | Message::MakingLevel => (Plain, phrase("measuring")),
            Message::Locked { level } => (Warning, with("level_locked", "level", level)),
        };
        Telling { tone, headline, remark: String::new() }
    }

    /// Why the line goes on to `cell`.
    fn deduction(self, cell: Cell, reason: tour::Reason, ruled_out: &[tour::Deduction]) -> Telling {
        let is_about_cell = reason == tour::Reason::OnlyWays(cell);
        let key = match reason {
            _ if is_about_cell => "needs_line",
            tour::Reason::OnlyWays(_) => "only_way",
            tour::Reason::Supposition(_) => "others_strand",
            _ => "way_not_forced",
        };
        let ways = ruled_out.iter().map(|way| self.ruled_out(way));
        let opening = self.phrase_if(is_about_cell && !ruled_out.is_empty(), "from_there");
        let remark = Vec::from_iter(opening.into_iter().chain(ways)).join(" ");
        Telling { tone: Tone::Hint, headline: self.words.get(key).to_owned(), remark }
    }

    /// Why the line cannot use an edge. The edge is told by its arrow, or else by the cell that it leads to.
    fn ruled_out(
        self,
        &tour::Deduction { edge: [from, to], reason, .. }: &tour::Deduction,
    ) -> String {
        let board = self.puzzle.board();
        let arrow = board.geometry().direction(from, to).map(|way| way.arrow().to_string());
        let way = arrow.unwrap_or_else(|| board.name(to));
        let key = match reason {
            tour::Reason::OutOfOrder(first, second) => {
                return self
                    .words
                    .say("way_skips", &[("way", &way), ("first", &first), ("second", &second)]);
            }
            tour::Reason::CellFull(_) => "way_is_taken",
            tour::Reason::ClosesLoop => "way_loops",
            tour::Reason::EndsEarly => "way_ends_early",
            _ => "way_strands",
        };
        self.words.say(key, &[("way", &way)])
    }

    fn refusal(self, refusal: Refusal) -> String {
        let key = match refusal {
            Refusal::OutOfTurn { next } => {
                return self.words.say("out_of_turn", &[("number", &next)]);
            }
            Refusal::NotFirst => "not_first",
            Refusal::PastLast => "past_last",
            Refusal::Visited => "no_crossing",
            Refusal::Wall => "walled_off",
            Refusal::NoMove => "no_move",
        };
        self.words.get(key).to_owned()
    }

    /// A move that begins in `direction`. A drag has an arrow for each slide of its `route`.
    /// Its phrase is the first of `keys` or, for a move that has no arrows, the second.
    fn slide(
        self,
        keys: [&str; 2],
        token: Token,
        direction: Option<Direction>,
        route: &[Slide],
    ) -> String {
        let geometry = self.puzzle.board().geometry();
        let rest = route.iter().skip(1).map(|slide| geometry.direction(slide.from, slide.to));
        let arrows = [direction].into_iter().chain(rest).map(|way| Some(way?.arrow().to_string()));
        let arrows = arrows.collect::<Option<Vec<String>>>().map(|arrows| arrows.join(" "));
        self.words.say(
            keys[usize::from(arrows.is_none())],
            &[("label", &self.puzzle.label(token)), ("arrow", &arrows.unwrap_or_default())],
        )
    }

    fn best(self, key: &str, best: Option<Score>) -> Option<String> {
        best.map(|best| {
            self.words
                .say(key, &[("moves", &best.moves), ("time", &self.words.exact_clock(best.time()))])
        })
    }

    fn victory(self, victory: &Victory, frame: &GameFrame) -> Telling {
        let (words, moves, is_tour) =
            (self.words, frame.moves, !matches!(frame.played, Played::Slides { .. }));
        let time = words.exact_clock(frame.time);
        let done = words.say(
            if is_tour { "toured" } else { "solved" },
            &[("moves", &moves), ("cells", &moves), ("time", &time)],
        );
        let standing = self
            .phrase_if(frame.is_hinted, "had_help")
            .or(self.phrase_if(victory.is_replay, "replayed"))
            .or(self.phrase_if(victory.is_new_best, "new_best"));
        let fewest = victory.shortest.clone().map(|bounds| match bounds.into_inner() {
            (least, _) if least == moves => words.get("perfect").to_owned(),
            (least, most) if least == most => words.say("fewest", &[("moves", &least)]),
            (least, most) => words.say("fewest_between", &[("least", &least), ("most", &most)]),
        });
        if let Some(daily) = self.daily {
            return self.day_victory(daily, done, fewest);
        }
        let (tone, headline, remark) = match victory.level {
            Some(LevelResult { level, par, is_passed: false, .. }) => (
                Tone::Warning,
                words.say(
                    "not_passed",
                    &[("level", &level), ("par", &par.unwrap_or(0)), ("moves", &moves)],
                ),
                String::new(),
            ),
            Some(LevelResult { level, medal, stars, .. }) => {
                let stars = stars.map(|stars: u8| {
                    "★".repeat(stars.into()) + &"☆".repeat(3 - usize::from(stars))
                });
                let remark = joined([
                    Some(done),
                    fewest.filter(|_| stars.is_some()),
                    medal.map(|medal| self.medal(medal)).or(standing),
                ]);
                (
                    Tone::Victory,
                    joined([Some(words.say("passed", &[("level", &level)])), stars]),
                    remark,
                )
            }
            None => {
                let standing = standing
                    .or(self.best(if is_tour { "best_time" } else { "best" }, victory.best));
                let pace = self.moves_a_second(moves, frame.time);
                let pace = pace.filter(|_| !is_tour && !frame.is_hinted);
                (
                    Tone::Victory,
                    done,
                    joined([
                        self.phrase_if(victory.is_closed, "closed"),
                        fewest,
                        pace.map(|pace| words.say("pace", &[("pace", &pace)])),
                        standing,
                    ]),
                )
            }
        };
        Telling {
            tone,
            headline,
            remark: joined([self.phrase_if(victory.is_copied, "copied"), Some(remark)]),
        }
    }
}

/// A lower-case `clause` as a sentence.
fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    format!("{}{}.", letters.next().unwrap_or(' ').to_ascii_uppercase(), letters.as_str())
}
