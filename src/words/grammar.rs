//! What Unicode's CLDR says of a language: its plural forms, and the direction of its script.

use std::collections::BTreeSet;

use icu_locale::{Locale, LocaleDirectionality};
use icu_plurals::{PluralCategory, PluralRules};

/// Every plural category of everyday whole numbers has one of its numbers below this.
const SAMPLE: u64 = 200;

pub(super) fn is_right_to_left(language: &str) -> bool {
    LocaleDirectionality::new_extended().is_right_to_left(&locale(language).id)
}

/// Which of a phrase's plural `forms` suits `count` in `language`.
///
/// The forms stand in CLDR's order: zero, one, two, few, many, other. Those that the language lacks are
/// left out, and so are those for fractions or millions alone. If a phrase has too few, its last stands
/// for the rest. Just two are a singular and a plural in any language, even one that CLDR does not know.
pub(super) fn plural_form<'a>(language: &str, count: u64, forms: &[&'a str]) -> Option<&'a str> {
    let rules = plural_rules(language);
    let category = rules.category_for(count);
    let index = if forms.len() == 2 {
        usize::from(count != 1 && category != PluralCategory::One)
    } else {
        categories(&rules).range(..category).count()
    };
    forms.get(index).or(forms.last()).copied()
}

/// How many plural forms a phrase should have in `language`.
#[cfg(test)]
pub(super) fn plural_form_count(language: &str) -> usize {
    categories(&plural_rules(language)).len()
}

fn categories(rules: &PluralRules) -> BTreeSet<PluralCategory> {
    (0..SAMPLE).map(|count| rules.category_for(count)).collect()
}

fn plural_rules(language: &str) -> PluralRules {
    PluralRules::try_new_cardinal(locale(language).into())
        .expect("CLDR has rules for any other language")
}

/// A tag is read as far as it is well formed, so `ru-a` is Russian.
fn locale(language: &str) -> Locale {
    let mut tags = std::iter::successors(Some(language), |tag| Some(tag.rsplit_once('-')?.0));
    tags.find_map(|tag| tag.parse().ok()).unwrap_or(Locale::UNKNOWN)
}
