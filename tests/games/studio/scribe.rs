//! Writes a puzzle file in a random one of the ways that TOML allows, with comments wherever they
//! can stand. Each comment is unique: `# c1;`, `# c2;` and so on.

use serde_json::{Map, Value};

use super::Dice;

pub(super) struct Scribe<'a> {
    dice: &'a mut Dice,
    comments: usize,
}

impl Scribe<'_> {
    pub(super) fn write(file: &Value, dice: &mut Dice) -> String {
        let mut scribe = Scribe { dice, comments: 0 };
        let text = scribe.above() + &scribe.body("", file.as_object().unwrap()) + &scribe.above();
        match scribe.dice.below(4) {
            0 => text.replace('\n', "\r\n"),
            1 => text.trim_end().to_owned(),
            _ => text,
        }
    }

    fn comment(&mut self) -> String {
        self.comments += 1;
        format!("# c{};", self.comments)
    }

    /// Whole lines.
    fn above(&mut self) -> String {
        let line =
            |_| if self.dice.below(3) == 0 { "\n".to_owned() } else { self.comment() + "\n" };
        [(); 3].map(line)[..self.dice.below(4)].concat()
    }

    /// The end of a line.
    fn beside(&mut self) -> String {
        if self.dice.below(2) == 0 { "\n".to_owned() } else { format!("  {}\n", self.comment()) }
    }

    /// What stands between two things in brackets.
    fn gap(&mut self, one_in: usize) -> String {
        if self.dice.below(one_in) > 0 {
            " ".to_owned()
        } else {
            self.beside() + &self.above() + "  "
        }
    }

    /// The lines of the table at `path`, and then the tables in it that get headers.
    fn body(&mut self, path: &str, table: &Map<String, Value>) -> String {
        let (mut lines, mut tables) = (Vec::new(), Vec::new());
        for (key, value) in table {
            let has_header = self.dice.below(2) == 0;
            match value {
                Value::Object(inner) if has_header => {
                    let is_implicit =
                        inner.values().all(Value::is_object) && self.dice.below(2) == 0;
                    let name = format!("{path}{key}");
                    tables.push(if is_implicit {
                        let each = |(key, own): (&String, &Value)| {
                            self.table(&format!("{name}.{key}"), 1, own.as_object().unwrap())
                        };
                        inner.iter().map(each).collect()
                    } else {
                        self.table(&name, 1, inner)
                    });
                }
                Value::Array(levels) if has_header && key == "levels" && !levels.is_empty() => {
                    let each = |level: &Value| self.table(key, 2, level.as_object().unwrap());
                    tables.push(levels.iter().map(each).collect());
                }
                _ => {
                    for entry in self.entries(key, value) {
                        lines.push(self.above() + &entry + &self.beside());
                    }
                }
            }
        }
        self.dice.shuffle(&mut lines);
        self.dice.shuffle(&mut tables);
        lines.concat() + &tables.concat()
    }

    fn table(&mut self, name: &str, brackets: usize, table: &Map<String, Value>) -> String {
        let header = format!("{}{name}{}", "[".repeat(brackets), "]".repeat(brackets));
        self.above() + &header + &self.beside() + &self.body(&format!("{name}."), table)
    }

    /// One `key = value`, or for a table perhaps one with a dotted key for each of its values.
    fn entries(&mut self, key: &str, value: &Value) -> Vec<String> {
        match value {
            Value::Object(table) if self.dice.below(2) == 0 => table
                .iter()
                .flat_map(|(inner, value)| self.entries(&format!("{key}.'{inner}'"), value))
                .collect(),
            _ if ["goal", "position", "given"].iter().any(|name| key.contains(name)) => {
                vec![format!("{key} = {}", self.drawing(value.as_str().unwrap()))]
            }
            _ => vec![format!("{key} = {}", self.value(value))],
        }
    }

    fn drawing(&mut self, rows: &str) -> String {
        let fields = |row: &str| Value::from_iter(row.split([' ', '/']));
        match self.dice.below(4) {
            0 => self.value(&fields(rows)),
            1 if rows.contains('/') => self.value(&rows.split('/').map(fields).collect()),
            2 => {
                let lines: String =
                    rows.split('/').map(|row| row.to_owned() + &self.beside()).collect();
                format!("'''\n{}\n{lines}'''", self.comment())
            }
            _ => format!("'{rows}'"),
        }
    }

    fn value(&mut self, value: &Value) -> String {
        let (open, entries, close): (_, Vec<String>, _) = match value {
            Value::Array(items) => ('[', items.iter().map(|item| self.value(item)).collect(), ']'),
            Value::Object(table) => {
                ('{', table.iter().flat_map(|(key, value)| self.entries(key, value)).collect(), '}')
            }
            _ => return value.to_string(),
        };
        // Some have an entry to a line, and some only a stray line break.
        let one_in = [1, 3, 12][self.dice.below(3)];
        let mut text = open.to_string();
        for (index, entry) in entries.iter().enumerate() {
            text += &(self.gap(one_in) + entry);
            if index + 1 < entries.len() || self.dice.below(2) == 0 {
                text += &(self.gap(12).trim_end_matches(' ').to_owned() + ",");
            }
        }
        format!("{text}{}{close}", self.gap(one_in))
    }
}
