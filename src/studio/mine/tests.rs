use serde_json::json;

use super::entry::{Entry, Input, Kind};
use super::guide::{self, Guide};
use crate::error::Result;
use crate::host::Limits;

/// An entry after some `inputs`, which are a list as the script would send them.
fn entered(kind: Kind, inputs: serde_json::Value) -> Entry {
    let mut entry = Entry::new(kind).unwrap();
    for input in serde_json::from_value::<Vec<Input>>(inputs).unwrap() {
        entry.take(input).unwrap();
    }
    entry
}

fn keyed(mut entry: Entry, numbers: &[u32]) -> Entry {
    numbers.iter().for_each(|&number| entry.take(Input::Key(Some(number))).unwrap());
    entry
}

fn solved(entry: &Entry) -> Result<Guide> {
    guide::best(&entry.puzzle()?, entry.doubt(), &Limits::default())
}

fn steps(entry: &Entry) -> Vec<String> {
    let steps = solved(entry).unwrap().steps;
    steps.iter().map(|step| format!("{} {}", step.label, step.words)).collect()
}

fn start(entry: &Entry) -> String {
    let puzzle = entry.puzzle().unwrap();
    puzzle.write_position(puzzle.start().unwrap())
}

#[test]
fn numbers_are_solved_only_once_all_are_in_and_the_last_writes_itself() {
    let half = keyed(entered(Kind::Numbers, json!([{ "size": [3, 2] }])), &[1, 2, 3, 0]);
    assert!(solved(&half).is_err());
    assert_eq!(half.clone().view().unwrap().missing.unwrap(), "2 cells to go");
    let whole = keyed(half, &[4]);
    assert_eq!(steps(&whole), ["4 left", "5 left"]);
    let guide = solved(&whole).unwrap();
    assert_eq!((&*guide.verdict, guide.may_improve), ("2 moves, the fewest possible.", false));
}

#[test]
fn two_swapped_numbers_are_explained_and_one_key_mends_them() {
    let mut entry = keyed(entered(Kind::Numbers, json!([{ "size": [3, 2] }])), &[2, 1, 3, 0, 4]);
    assert!(entry.clone().view().unwrap().problem.unwrap().contains("two swapped numbers"));
    entry.take(serde_json::from_value(json!({ "stroke": [0] })).unwrap()).unwrap();
    assert!(entry.take(Input::Key(Some(6))).is_err());
    let entry = keyed(entry, &[1]);
    assert_eq!(start(&entry), "1 2 3/_ 4 5");
    assert_eq!(entry.view().unwrap().problem, None);
}

#[test]
fn the_gap_may_end_anywhere_in_each_order_of_the_numbers() {
    for (variant, numbers, goal) in [
        (0, [1, 2, 3, 4, 5], "1 _ 2/3 4 5"),
        (1, [1, 3, 4, 5, 6], "1 _ 3/4 5 6"),
        (2, [1, 2, 3, 4, 5], "1 _ 2/5 4 3"),
    ] {
        let inputs = json!([
            { "size": [3, 2] }, { "variant": variant }, { "tool": "finished" }, { "stroke": [1] }, { "tool": "tiles" }
        ]);
        let entry = keyed(entered(Kind::Numbers, inputs), &numbers);
        assert_eq!(entry.puzzle().unwrap().write_goal(), goal);
        assert_eq!(
            start(&entry).replace([' ', '/', '_'], ""),
            String::from_iter(numbers.map(|own| own.to_string()))
        );
    }
}

#[test]
fn a_tray_needs_its_goal_and_cars_keep_to_their_lanes() {
    let tray = |more: serde_json::Value| {
        let mut inputs = vec![
            json!({ "size": [4, 3] }),
            json!({ "stroke": [4, 5] }),
            json!({ "stroke": [2, 6] }),
        ];
        inputs.extend(more.as_array().unwrap().clone());
        entered(Kind::Cars, inputs.into())
    };
    assert!(solved(&tray(json!([]))).is_err());
    let goal = [json!({ "tool": "goal" }), json!({ "stroke": [5] }), json!({ "stroke": [7] })];
    let error = solved(&tray(json!(goal))).err().unwrap().to_string();
    assert!(
        error.contains("cannot be solved") && error.contains("which way blocks slide"),
        "{error}"
    );
    let free = tray(json!([goal[0], goal[1], goal[2], { "variant": 0 }]));
    assert_eq!(steps(&free).len(), 3);
}

#[test]
fn naming_the_car_that_must_get_out_leaves_the_others_their_colours() {
    let colour_of_b = |inputs: &[serde_json::Value]| {
        let tray = entered(Kind::Cars, inputs.into());
        let view = serde_json::to_value(tray.view().unwrap()).unwrap();
        let last_car = view["picture"].as_str().unwrap().rsplit("class=\"body\"").next().unwrap();
        (last_car.split_once("fill=").unwrap().1[..9].to_owned(), view["advice"].to_string())
    };
    let inputs = [
        json!({ "stroke": [0, 1] }),
        json!({ "stroke": [8, 14] }),
        json!({ "tool": "goal" }),
        json!({ "stroke": [1, 5] }),
    ];
    let (before, after) = (colour_of_b(&inputs[..2]), colour_of_b(&inputs));
    assert_eq!(before.0, after.0);
    assert!(after.1.contains("exit"), "{after:?}");
}

#[test]
fn a_numbrix_goes_round_its_hole() {
    let inputs = json!([
        { "size": [3, 3] }, { "variant": 1 }, { "tool": "holes" }, { "stroke": [4] }, { "tool": "clues" },
        { "stroke": [1] }, { "key": 2 }, { "stroke": [8] }, { "key": 5 }
    ]);
    let expected = [
        "1 begin here",
        "3 right from 2",
        "4 down from 3",
        "6 left from 5",
        "7 left from 6",
        "8 up from 7",
    ];
    assert_eq!(steps(&entered(Kind::Hidato, inputs)), expected);
}

#[test]
fn waypoints_obey_their_walls_beside_holes_on_either_grid() {
    let inputs = json!([
        { "size": [4, 3] }, { "stroke": [1] }, { "stroke": [6] }, { "stroke": [3] }, { "stroke": [11] }, { "stroke": [6] },
        { "tool": "holes" }, { "stroke": [0, 4, 8] }, { "tool": "walls" }, { "stroke": [5, 9] }
    ]);
    let mut entry = entered(Kind::Waypoints, inputs);
    assert!(solved(&entry).err().unwrap().to_string().contains("cannot be solved"));
    let wall = |cells: [usize; 2]| serde_json::from_value(json!({ "stroke": cells })).unwrap();
    [[5, 9], [1, 2]].into_iter().for_each(|cells| entry.take(wall(cells)).unwrap());
    assert_eq!(steps(&entry), ["2 down 2, right 1, up 2, right 1", "3 down 2"]);
    entry.take(Input::Variant(2)).unwrap();
    assert_eq!(entry.puzzle().unwrap().board().edges().count(), 15);
}
