//! Boa's matcher misreads some patterns. A twin that is spelled otherwise runs in their place.

use std::rc::Rc;

use boa_engine::builtins::regexp::RegExp;
use boa_engine::object::builtins::JsRegExp;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue};
use oxc::allocator::Allocator;
use oxc::regular_expression::ast::*;
use oxc::regular_expression::visit::{Visit, walk};
use oxc::regular_expression::{LiteralParser, Options};
use rustc_hash::FxHashMap;

use super::regexp_source::{escaped_once, getter};
use crate::simulator::native;

/// The matcher takes the long s and the Kelvin sign for cases of these letters, so `/[\W_]/i` would match `s` and `k`.
const FALSE_CASES: [(char, char); 2] = [('\u{17f}', 's'), ('\u{212a}', 'k')];

const FLAGS: [(char, &str); 8] = [
    ('d', "hasIndices"),
    ('g', "global"),
    ('i', "ignoreCase"),
    ('m', "multiline"),
    ('s', "dotAll"),
    ('u', "unicode"),
    ('v', "unicodeSets"),
    ('y', "sticky"),
];

/// The built-in ones, which run none of the program's code.
#[derive(Clone)]
struct Getters {
    source: JsObject,
    flags: Rc<[(char, JsObject)]>,
}

/// By source and flags.
#[derive(Default)]
struct Twins(FxHashMap<(JsString, String), Option<JsObject>>);

/// `source` is Boa's own getter: every `exec` calls it, and only a new twin needs its slashes put right.
pub fn install(source: JsObject, context: &mut Context) -> JsResult<()> {
    let flags = FLAGS.into_iter().map(|(flag, name)| (flag, getter(name, context))).collect();
    context.insert_data(Getters { source, flags });
    native::intercept_at("RegExp.prototype.exec", context, exec).map(drop)
}

/// As `original`, which is the built-in `exec`.
fn exec(this: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let Some(regexp) = this.as_object().filter(|it| it.is::<RegExp>()) else {
        return original.call(this, args, context);
    };
    let Some((twin, flags)) = twin_of(this, context)? else { return original.call(this, args, context) };
    let (key, text) = (native::key("lastIndex"), args.get_or_undefined(0).to_string(context)?);
    twin.set(key.clone(), regexp.get(key.clone(), context)?, true, context)?;
    let result = original.call(&twin.clone().into(), &[text.into()], context)?;
    if flags.contains(['g', 'y']) {
        regexp.set(key.clone(), twin.get(key, context)?, true, context)?;
    }
    Ok(result)
}

fn twin_of(regexp: &JsValue, context: &mut Context) -> JsResult<Option<(JsObject, String)>> {
    let getters = context.get_data::<Getters>().expect("they are installed").clone();
    let source = getters.source.call(regexp, &[], context)?.to_string(context)?;
    let mut pairs = source.iter().zip(source.iter().skip(1));
    if !pairs.any(|(unit, next)| unit > 0x17e || (unit == u16::from(b'\\') && b"uW".map(u16::from).contains(&next))) {
        return Ok(None);
    }
    let is_set =
        |getter: &JsObject, context: &mut Context| getter.call(regexp, &[], context).is_ok_and(|it| it.to_boolean());
    let flags: String =
        getters.flags.iter().filter(|(_, getter)| is_set(getter, context)).map(|(flag, _)| flag).collect();
    let twins = native::state::<Twins>(context);
    let mut twins = twins.borrow_mut();
    let twin = twins.0.entry((source, flags.clone())).or_insert_with_key(|(source, flags)| {
        let pattern = respell(&escaped_once(source).to_std_string().ok()?, flags)?;
        JsRegExp::new(pattern, flags.as_str().into(), context).ok().map(JsObject::from)
    });
    Ok(twin.clone().map(|twin| (twin, flags)))
}

fn respell(source: &str, flags: &str) -> Option<JsString> {
    let allocator = Allocator::default();
    let pattern = LiteralParser::new(&allocator, source, Some(flags), Options::default()).parse().ok()?;
    let (ignores_case, is_unicode) = (flags.contains('i'), flags.contains(['u', 'v']));
    let mut speller = Speller { source, ignores_case, is_unicode, copied: 0, units: Vec::new() };
    speller.visit_pattern(&pattern);
    let has_changed = !speller.units.is_empty();
    speller.write_at(source.len() as u32, "");
    has_changed.then(|| speller.units.as_slice().into())
}

struct Speller<'s> {
    source: &'s str,
    ignores_case: bool,
    is_unicode: bool,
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
    /// Without the `u` flag, the matcher joins the escapes of two surrogates into one character, but not the surrogates themselves.
    /// It also reads `\u{…}`, which here is a plain `u` and what follows.
    fn visit_character(&mut self, it: &Character) {
        if self.is_unicode {
            return;
        }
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
            let is_listed = |letter: char| it.body.iter().any(|member| may_list(member, letter));
            // With the `u` flag they do count as cases, but `\W` leaves them out.
            let is_case = |member| self.is_unicode && !is_non_word(member) && may_list(member, *other);
            self.ignores_case
                && is_listed(*other)
                && !is_listed(*letter)
                && !is_listed(letter.to_ascii_uppercase())
                && !it.body.iter().any(is_case)
        };
        let letters: String = FALSE_CASES
            .into_iter()
            .filter(is_let_in)
            .flat_map(|(_, letter)| [letter, letter.to_ascii_uppercase()])
            .collect();
        if self.is_unicode && (letters.is_empty() || it.kind != CharacterClassContentsKind::Union) {
            return;
        } else if letters.is_empty() {
            return walk::walk_character_class(self, it);
        }
        let letters = format!("(?-i:[{letters}])");
        self.write_at(it.span.start, &if it.negative { format!("(?:{letters}|") } else { format!("(?:(?!{letters})") });
        walk::walk_character_class(self, it);
        self.write_at(it.span.end, ")");
    }
}

fn is_non_word(member: &CharacterClassContents) -> bool {
    matches!(member, CharacterClassContents::CharacterClassEscape(it) if it.kind == CharacterClassEscapeKind::NegativeW)
}

fn may_list(member: &CharacterClassContents, letter: char) -> bool {
    use CharacterClassEscapeKind::*;
    match member {
        CharacterClassContents::Character(it) => it.value == letter as u32,
        CharacterClassContents::CharacterClassRange(it) => (it.min.value..=it.max.value).contains(&(letter as u32)),
        CharacterClassContents::CharacterClassEscape(it) => {
            matches!(it.kind, NegativeD | NegativeS) || it.kind == if letter.is_ascii() { W } else { NegativeW }
        }
        _ => true,
    }
}

#[test]
fn smallest_program() {
    super::check("/[\\W]/i.test('s')", "false");
}
