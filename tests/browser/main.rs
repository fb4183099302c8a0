//! The exported page, played in Chromium and in Firefox.

#![cfg(all(feature = "cli", unix))]

mod chromium;
#[path = "../common/mod.rs"]
mod common;
mod driver;
mod firefox;
mod games;
mod parity;
mod saves;
mod sliding;
mod studio;
mod touring;
mod visitor;

use std::panic::{AssertUnwindSafe, catch_unwind};

use driver::{Driver, find_program};
use visitor::Visitor;

/// One browser plays every page, because starting it is much of the work.
fn play_all(browser: impl Driver + 'static) {
    let scenarios = [
        parity::the_module_plays_every_bundled_puzzle_as_the_library_does,
        sliding::a_campaign_is_played_by_keys_to_its_medals_and_its_ending,
        sliding::too_many_moves_or_a_hint_earn_no_medal,
        sliding::a_shuffled_fifteen_has_its_minimum_and_hints_wherever_it_goes,
        sliding::searches_that_run_on_unwanted_hold_nothing_up,
        sliding::a_hex_page_is_played_by_touch_and_by_the_places_of_keys,
        sliding::a_run_stops_at_the_goal,
        sliding::knights_go_where_they_are_dropped_or_pointed,
        sliding::everything_is_in_sight_on_a_phone_either_way_up,
        sliding::a_large_board_has_cells_to_touch_and_scrolls,
        sliding::sound_comes_back_after_it_is_suspended,
        sliding::markup_in_names_stays_text,
        touring::a_tour_is_stuck_rescued_and_won,
        touring::a_tour_keeps_its_end_and_draws_its_closing_line,
        touring::given_steps_are_played_as_on_paper,
        games::two_boards_are_played_to_the_ending_and_a_new_version_keeps_the_progress,
        games::music_waits_for_a_touch_and_stays_muted,
        games::a_game_speaks_its_language_and_lays_out_from_the_right,
        games::a_game_in_runs_to_a_partial_goal_is_reviewed_and_copied,
        touring::a_campaign_of_clues_is_played_level_by_level,
        studio::a_new_board_is_drawn_and_its_game_downloaded_and_played_to_the_ending,
        studio::every_bundled_puzzle_comes_through_an_edit_and_a_link,
        studio::work_survives_a_reload_a_second_tab_and_a_link,
        studio::a_phone_enters_a_puzzle_by_tapping_and_steps_through_its_answer,
        studio::the_keyboard_draws_and_mistakes_are_marked_and_files_are_dropped,
        saves::a_changed_pack_keeps_what_was_earned_and_begun,
        saves::a_wiped_game_comes_back,
        saves::the_saves_of_a_released_page_are_taken_in_once,
        saves::a_damaged_save_is_set_aside_and_a_newer_one_left_alone,
        saves::a_full_storage_is_told_and_progress_moves_by_file,
        saves::two_tabs_keep_both_games_both_settings_and_their_own_medals,
    ];
    let mut visitor = Visitor::new(Box::new(browser));
    let fails =
        |play: &fn(&mut Visitor)| catch_unwind(AssertUnwindSafe(|| play(&mut visitor))).is_err();
    assert_eq!(scenarios.into_iter().filter(fails).count(), 0, "so many scenarios failed");
}

#[test]
fn in_chromium() {
    if let Some(program) = find_program(chromium::NAMES) {
        play_all(chromium::Chromium::start(&program));
    }
}

#[test]
fn in_firefox() {
    if let Some(program) = find_program(firefox::NAMES) {
        play_all(firefox::Firefox::start(&program));
    }
}
