//! Guessing the letter that an older Western terminal meant by a byte that is not UTF-8.

use encoding_rs::WINDOWS_1252;

/// Code page 850 from 0x80 to 0xa5, where it and code page 437 have their letters.
const DOS: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑ";

/// Reads `byte` as Windows does, unless DOS has a letter there that better follows `previous`.
pub fn character(byte: u8, previous: Option<char>) -> char {
    let decoded = WINDOWS_1252.decode_without_bom_handling(&[byte]).0.chars().next();
    let windows = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
    let fit = |letter: char| match previous.filter(|previous| previous.is_alphabetic()) {
        _ if letter.is_control() => -1,
        // Far likelier than a word that begins with Ç.
        _ if letter == '€' => 1,
        _ if !letter.is_alphabetic() || letter == 'ƒ' => 0,
        Some(_) if letter.is_lowercase() => 2,
        Some(previous) if previous.is_lowercase() => 0,
        _ => 1,
    };
    let dos = byte.checked_sub(0x80).and_then(|index| DOS.chars().nth(index.into()));
    dos.filter(|dos| fit(*dos) > fit(windows)).unwrap_or(windows)
}
