//! Which plural form a whole number takes. The rules are those of Unicode's CLDR.

/// The index of the form for `count` in `language`, among its forms in the order zero, one, two, few,
/// many, other. Those that it lacks are left out, so in English 0 is for one and 1 for the rest.
pub(super) fn form(language: &str, count: u64) -> usize {
    let (last, last_two) = (count % 10, count % 100);
    let is_few = (2..=4).contains(&last) && !(12..=14).contains(&last_two);
    let conditions: &[bool] = match language {
        "ja" | "ko" | "zh" | "th" | "vi" | "id" => &[],
        "fr" | "pt" | "fa" | "hi" => &[count <= 1],
        "ru" | "uk" | "be" | "hr" | "sr" => &[last == 1 && last_two != 11, is_few],
        "pl" => &[count == 1, is_few],
        "cs" | "sk" => &[count == 1, (2..=4).contains(&count)],
        "he" => &[count == 1, count == 2],
        "ar" => &[count == 0, count == 1, count == 2, (3..=10).contains(&last_two), last_two >= 11],
        _ => &[count == 1],
    };
    conditions.iter().take_while(|&&holds: &&bool| !holds).count()
}
