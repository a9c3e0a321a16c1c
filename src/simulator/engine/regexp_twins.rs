//! Without the `u` flag, Boa's matcher misreads some patterns. A twin that is spelled otherwise runs in their place.

use boa_engine::object::builtins::JsRegExp;
use boa_engine::{Context, JsObject, JsResult, JsString};
use oxc::allocator::Allocator;
use oxc::regular_expression::ast::*;
use oxc::regular_expression::visit::{Visit, walk};
use oxc::regular_expression::{LiteralParser, Options};
use rustc_hash::FxHashMap;

use super::native;

/// The matcher takes the long s and the Kelvin sign for cases of these letters, so `/[\W_]/i` would match `s` and `k`.
const FALSE_CASES: [(char, char); 2] = [('\u{17f}', 's'), ('\u{212a}', 'k')];

/// By source and flags.
#[derive(Default)]
struct Twins(FxHashMap<(JsString, String), Option<JsObject>>);

pub(super) fn twin_of(regexp: &JsObject, source: JsString, context: &mut Context) -> JsResult<Option<JsObject>> {
    let mut pairs = source.iter().zip(source.iter().skip(1));
    if !pairs.any(|(unit, next)| unit > 0x17e || (unit == u16::from(b'\\') && b"uW".map(u16::from).contains(&next))) {
        return Ok(None);
    }
    let key = (source, JsRegExp::from_object(regexp.clone())?.flags(context)?);
    let twins = native::state::<Twins>(context);
    if let Some(twin) = twins.borrow().0.get(&key) {
        return Ok(twin.clone());
    }
    let (source, flags) = &key;
    let pattern =
        source.to_std_string().ok().filter(|_| !flags.contains(['u', 'v'])).and_then(|it| respell(&it, flags));
    let twin =
        pattern.map(|pattern| JsRegExp::new(pattern, flags.as_str().into(), context)).transpose()?.map(JsObject::from);
    twins.borrow_mut().0.insert(key, twin.clone());
    Ok(twin)
}

fn respell(source: &str, flags: &str) -> Option<JsString> {
    let allocator = Allocator::default();
    let pattern = LiteralParser::new(&allocator, source, Some(flags), Options::default()).parse().ok()?;
    let mut speller = Speller { source, ignores_case: flags.contains('i'), copied: 0, units: Vec::new() };
    speller.visit_pattern(&pattern);
    let has_changed = !speller.units.is_empty();
    speller.write_at(source.len() as u32, "");
    has_changed.then(|| speller.units.as_slice().into())
}

struct Speller<'s> {
    source: &'s str,
    ignores_case: bool,
    copied: usize,
    units: Vec<u16>,
}

impl Speller<'_> {
    fn write_at(&mut self, at: u32, text: &str) {
        self.units.extend(self.source[self.copied..at as usize].encode_utf16().chain(text.encode_utf16()));
        self.copied = at as usize;
    }
}

impl<'a> Visit<'a> for Speller<'_> {
    /// The matcher joins the escapes of two surrogates into one character, but not the surrogates themselves.
    /// It also reads `\u{…}`, which here is a plain `u` and what follows.
    fn visit_character(&mut self, it: &Character) {
        if it.kind == CharacterKind::UnicodeEscape && char::from_u32(it.value).is_none() {
            self.write_at(it.span.start, "");
            self.units.push(it.value as u16);
            self.copied = it.span.end as usize;
        } else if it.kind == CharacterKind::Identifier && it.value == u32::from('u') {
            self.write_at(it.span.start, "u");
            self.copied = it.span.end as usize;
        }
    }

    fn visit_character_class(&mut self, it: &CharacterClass<'a>) {
        let is_let_in = |(other, letter): &(char, char)| {
            self.ignores_case && lists(it, *other) && !lists(it, *letter) && !lists(it, letter.to_ascii_uppercase())
        };
        let letters: String = FALSE_CASES
            .into_iter()
            .filter(is_let_in)
            .flat_map(|(_, letter)| [letter, letter.to_ascii_uppercase()])
            .collect();
        if letters.is_empty() {
            return walk::walk_character_class(self, it);
        }
        let letters = format!("(?-i:[{letters}])");
        self.write_at(it.span.start, &if it.negative { format!("(?:{letters}|") } else { format!("(?:(?!{letters})") });
        walk::walk_character_class(self, it);
        self.write_at(it.span.end, ")");
    }
}

fn lists(class: &CharacterClass, letter: char) -> bool {
    use CharacterClassEscapeKind::*;
    class.body.iter().any(|member| match member {
        CharacterClassContents::Character(it) => it.value == letter as u32,
        CharacterClassContents::CharacterClassRange(it) => (it.min.value..=it.max.value).contains(&(letter as u32)),
        CharacterClassContents::CharacterClassEscape(it) => {
            matches!(it.kind, NegativeD | NegativeS) || it.kind == if letter.is_ascii() { W } else { NegativeW }
        }
        _ => false,
    })
}
