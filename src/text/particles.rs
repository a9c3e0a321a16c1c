//! Korean particles after names, numbers and code, chosen by how the word is read aloud.

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Vowel,
    Rieul,
    Consonant,
}

/// `particle` is the form that follows a consonant: 이, 을, 은, 과, 으로 or 이라는.
pub fn attach(word: &str, particle: &str) -> String {
    let after_vowel = match particle {
        "이" => "가",
        "을" => "를",
        "은" => "는",
        "과" => "와",
        other => other.trim_start_matches(['으', '이']),
    };
    let particle = match ending(word) {
        Ending::Vowel => after_vowel,
        Ending::Rieul if particle == "으로" => after_vowel,
        Ending::Rieul | Ending::Consonant => particle,
    };
    format!("{word}{particle}")
}

fn ending(word: &str) -> Ending {
    let word = word.trim_end_matches(|c: char| !c.is_alphanumeric());
    let Some(last) = word.chars().last() else { return Ending::Vowel };
    match last {
        '가'..='힣' => match (last as u32 - '가' as u32) % 28 {
            0 => Ending::Vowel,
            8 => Ending::Rieul,
            _ => Ending::Consonant,
        },
        '1' | '7' | '8' => Ending::Rieul,
        '0' | '3' | '6' => Ending::Consonant,
        _ if last.is_ascii_uppercase() && word.ends_with("JSON") => Ending::Consonant,
        _ if last.is_ascii_uppercase()
            || !word[..word.len() - last.len_utf8()].ends_with(|c: char| c.is_ascii_alphabetic()) =>
        {
            letter_ending(last)
        }
        _ => english_ending(&word.to_lowercase()),
    }
}

/// A letter that is read by its name: 엘, 알, 엠, 엔.
fn letter_ending(letter: char) -> Ending {
    match letter.to_ascii_lowercase() {
        'l' | 'r' => Ending::Rieul,
        'm' | 'n' => Ending::Consonant,
        _ => Ending::Vowel,
    }
}

fn english_ending(word: &str) -> Ending {
    let ends = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    // A stop after a vowel closes the syllable (셋, 스톱), unless the vowel is long (웨이트, 루프).
    let closes = word.strip_suffix(['t', 'p', 'k', 'b']).is_some_and(|stem| stem.ends_with(['a', 'e', 'i', 'o', 'u']));
    match () {
        () if ends(&["l", "le"]) => Ending::Rieul,
        () if ends(&["m", "n", "me", "ne", "ng", "ck"]) => Ending::Consonant,
        () if closes && !ends(&["ait", "oop", "eak", "oot", "eat", "oat"]) => Ending::Consonant,
        () => Ending::Vowel,
    }
}

#[cfg(test)]
mod tests {
    use super::attach;

    #[test]
    fn follows_the_reading() {
        let subjects = "timeout이 first가 main이 B가 promise1이 promise2가 fetchData()가 tick이 wait가 주문이 커피가 #3이 n이 x가 done이";
        for expected in subjects.split(' ') {
            assert_eq!(attach(expected.strip_suffix(['이', '가']).unwrap(), "이"), expected);
        }
        assert_eq!(attach("null", "으로"), "null로");
        assert_eq!(attach("\"ten\"", "으로"), "\"ten\"으로");
        assert_eq!(attach("42", "을"), "42를");
    }
}
