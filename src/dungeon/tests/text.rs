//! Quotes, comments and layout, as editors and word processors leave them.

use super::*;

#[test]
fn quoting_does_not_matter() {
    let clean = expand(CLEAN);
    let curly = clean.replace("['", "[‘").replace(" '", " ‘").replace('\'', "’");
    let quoted = ["\"", "”", "`", "", "'''"].map(|quote| clean.replace('\'', quote));
    assert_classic(&quoted.each_ref().map(String::as_str));
    assert_classic(&[&curly, &edited("'sword'", "'sword’"), &edited("'sword'", "u\"sword\"")]);
}

#[test]
fn a_word_processors_file_reads_like_a_clean_one() {
    let curled = expand(CLEAN).replace("['", "[‘").replace(" '", " ‘").replace('\'', "’");
    let document = format!("\u{feff}My Homework, Period 3\n\n{curled}").to_uppercase();
    assert_classic(&[&document.replace('\n', "\r\n")]);
}

#[test]
fn layout_and_comments_do_not_matter() {
    let clean = expand(CLEAN);
    assert_classic(&[
        &clean.replace(']', "\n,]").replace(", ", ",  # it's a [room], 'prize'\n\t"),
        &clean.replace(", ", "\u{a0},\u{200b}"),
        &clean.replace(" = ", " = \\\n  "),
        &clean.replace(" = ", " =\n"),
        &clean.replace('\n', "; "),
        &clean.replace('\n', " "),
        &clean.replace('\n', ",\n\n"),
        &clean.replace('[', "(").replace(']', ")"),
        &clean.replace(['[', ']'], ""),
        &clean.replace(" = ", ": list[str] = "),
        "# A stray\0 zero\n$D",
        "Sam's dungeon (period 3\n\n```python\n$D```",
        "# floor_1 = ['prize']\n'''\nfloor_2 = ['prize', 'sword']\n'''\n$D",
    ]);
}

#[test]
fn a_markdown_export_reads_as_the_program() {
    let escaped = expand(CLEAN).replace('_', "\\_").replace('=', "\\=");
    assert_classic(&[&escaped.replace('[', "\\[").replace(']', "\\]")]);
}

#[test]
fn one_missing_quote_is_one_error() {
    assert_eq!(verdict(&edited("'sword'", "'sword")).errors.len(), 1);
}

#[test]
fn pythons_own_rules_for_strings_and_comments_come_first() {
    assert_errors(&[
        ("$Dprint(9 // 3)\nfloor_1.append('sword')", "line 5: The checker never runs"),
        (
            "$Dprint('It’s dark (very', 1)\nfloor_1.append('sword')",
            "line 5: The checker never runs",
        ),
        ("$Dprint(\"A ”map” [of\")\nfloor_1.append('sword')", "line 5: The checker never runs"),
    ]);
    assert_classic(&[
        "d = {'f1’: [$A], 'f2’: [$B], 'f3’: [$C]}",
        &edited("'monster']", "'monster’]"),
        &edited("'sword', ", "'sword’ ,"),
    ]);
}
