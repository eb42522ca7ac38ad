//! Splitting what a student wrote into words.

/// The lower-case words and numbers of a name in any style: `userRoom2` has three.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for character in name.chars() {
        let is_hump = previous.is_lowercase() && character.is_uppercase();
        if is_hump || previous.is_numeric() != character.is_numeric() {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphanumeric() { character } else { ' ' });
        previous = character;
    }
    spaced.to_lowercase().split_whitespace().map(str::to_owned).collect()
}
