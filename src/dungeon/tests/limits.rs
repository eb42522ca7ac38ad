//! Files that are too large, or no dungeon at all.

use proptest::prelude::*;

use super::*;

#[test]
fn files_and_searches_past_the_limits_are_refused() {
    let tall: String =
        (0..10).map(|floor| format!("f{floor} = ['up', 'down', 'prize']\n")).collect();
    let floor = "'sword', 'monster', 'sword', ".repeat(3);
    let tangled: String = (1..8).map(|n| format!("f{n} = ['down', {floor}'up']\n")).collect();
    assert_errors(&[
        (&tall, "There are 10 floors"),
        (&edited("'sword', ", &"'sword', ".repeat(9)), "A floor needs 1 to 12 rooms"),
        (&"#".repeat(MOST_BYTES + 1), "over 1 MB"),
        (&"x = ['sword']\n".repeat(600), "over 500 lists"),
        (&"[(".repeat(100_000), "No floors were found"),
        (&format!("f0 = [{floor}'up']\n{tangled}f8 = ['down', 'prize']"), "too big to search"),
    ]);
}

proptest! {
    #![proptest_config(crate::seeded_cases(500))]

    #[test]
    fn any_bytes_give_a_dungeon_or_an_error(bytes: Vec<u8>) {
        let verdict = Verdict::on_file(&bytes);
        prop_assert_eq!(verdict.errors.is_empty(), verdict.par().is_some());
    }

    #[test]
    fn any_edit_gives_a_dungeon_or_an_error_and_a_clean_report(
        edits in prop::collection::vec((0usize..190, 0usize..9, r#"[\[\](){}'"’,=:#;.\n\x1bé a1*+-]{0,3}"#), 1..4),
    ) {
        let mut source = expand(CLEAN).into_bytes();
        for (at, cut, junk) in edits {
            source.splice(at.min(source.len())..(at + cut).min(source.len()), junk.bytes());
        }
        let verdict = Verdict::on_file(&source);
        prop_assert_eq!(verdict.errors.is_empty(), verdict.par().is_some());
        prop_assert!(!verdict.report().to_string().contains('\x1b'));
    }
}
