//! A game's chapters, its total of stars, and a minimum that its author hides.

use movegraph::Puzzle;
use movegraph::play::Command::*;
use movegraph::play::Minimum;
use movegraph::words::Phrasebook;

use super::player::Store;

/// A game with a level for each of `chapters`, which is a title or empty.
fn game(top: &str, chapters: &[&str]) -> Puzzle {
    let level = |(distance, chapter)| {
        format!("[[levels]]\nchapter = '{chapter}'\ndistance = {distance}\npass = 'any'\n")
    };
    let levels = String::from_iter((1..).zip(chapters).map(level));
    Puzzle::parse(&format!("{top}\nboard = {{ width = 3, height = 2 }}\n{levels}")).unwrap()
}

#[test]
fn a_chapter_runs_up_to_the_next_title_and_ends_with_an_award() {
    let (words, mut store) = (Phrasebook::default(), Store::default());
    store.play(&game("", &["", "Dawn", "", "Dawn", "Dusk"]), |player| {
        let awards = [(); 4].map(|()| {
            let victory = player.win();
            let award = player.session.narrator(&words).award(&victory);
            player.send(Confirm);
            award.map_or(String::new(), |award| format!("{} {}", award.headline, award.remark))
        });
        assert_eq!(awards, ["", "", "", "Dawn: complete! The next chapter is “Dusk”."]);

        let map = player.send(Levels).map();
        let chapters = map.chapters.iter().map(|own| (own.title.as_str(), own.first, own.last));
        assert_eq!(Vec::from_iter(chapters), [("Dawn", 2, 4), ("Dusk", 5, 5)]);
        let narrator = player.session.narrator(&words);
        assert_eq!(narrator.star_total(&map.stars), "★ 12/15");
        assert_eq!(narrator.star_total(map.stars_of(&map.chapters[0])), "★ 9/9");
    });
    let regrouped = game("", &["Day", "", "Night", "", ""]);
    assert_eq!(store.play(&regrouped, |player| player.send(Levels).map().stars), [3, 3, 3, 3, 0]);
}

#[test]
fn a_file_can_hide_the_minimum_and_its_player_can_show_it() {
    Store::default().play(&game("show_minimum = false", &[""]), |player| {
        let game = player.answer_all().game();
        assert_eq!((game.minimum, game.par), (None, Some(1)));
        assert_eq!(
            player.send(ToggleMinimum).answer_all().game().minimum,
            Some(Minimum::Exactly(1))
        );
    });
}
