//! Makes up short programs that turn on one rule, from the pieces in `assets/drills.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{Lesson, Moment, Page, Question, Text};
use crate::program::{Host, Program};
use crate::tr;
use crate::trace::Rule;

const MOST_LINES: usize = 17;
const MOST_PRINTED: usize = 7;

#[derive(Deserialize)]
struct Kit {
    /// What a piece can be about.
    subjects: Vec<String>,
    words: BTreeMap<String, String>,
    recipes: Vec<Recipe>,
}

/// Pieces that show a rule in whichever order they stand.
#[derive(Deserialize)]
struct Recipe {
    rule: Rule,
    /// Its pieces interleave, as in a job interview.
    #[serde(default)]
    is_hard: bool,
    /// The other rules without which it can't be solved.
    #[serde(default)]
    needs: Vec<Rule>,
    #[serde(default)]
    in_node: bool,
    pieces: Vec<String>,
}

static KIT: LazyLock<Kit> =
    LazyLock::new(|| ron::from_str(include_str!("../../assets/drills.ron")).expect("the drills are valid"));

/// The rules that a program with one possible order can be made for.
pub fn drilled_rules() -> Vec<Rule> {
    Rule::ALL.into_iter().filter(|rule| KIT.recipes.iter().any(|recipe| recipe.rule == *rule)).collect()
}

/// Whether hard puzzles are made for it.
pub fn has_hard_drills(rule: Rule) -> bool {
    KIT.recipes.iter().any(|recipe| recipe.rule == rule && recipe.is_hard)
}

/// A puzzle on `rule`, with a piece that uses one of the `known` rules mixed in. It is hard only if those are enough to solve it.
pub fn drill(rule: Rule, known: &[Rule], wants_hard: bool, random: &mut fastrand::Rng) -> Option<Lesson> {
    let recipes = KIT.recipes.iter().filter(|recipe| recipe.rule == rule);
    let (mut hard, plain): (Vec<&Recipe>, Vec<&Recipe>) = recipes.partition(|recipe| recipe.is_hard);
    hard.retain(|recipe| wants_hard && recipe.needs.iter().all(|it| known.contains(it)));
    let recipe = random.choice(if hard.is_empty() { plain } else { hard })?;
    let mut pieces: Vec<&String> = recipe.pieces.iter().collect();
    let count = |piece: &str, what: &str| {
        pieces.iter().map(|it| it.as_str()).chain([piece]).map(|it| it.matches(what).count()).sum::<usize>()
    };
    // Under Node.js a timer would race with an immediate, and two long timers with each other.
    let is_safe = |piece: &str| !(piece.contains("setTimeout") && (recipe.in_node || piece.contains("00)")));
    let fits = |piece: &&String| {
        is_safe(piece)
            && !pieces.contains(piece)
            && count(piece, "\n") + 2 * pieces.len() < MOST_LINES
            && count(piece, "console.log") <= MOST_PRINTED
    };
    let is_known = |other: &&Recipe| {
        !other.in_node && !other.is_hard && other.needs.iter().chain([&other.rule]).all(|it| known.contains(it))
    };
    let extras: Vec<&String> =
        KIT.recipes.iter().filter(is_known).flat_map(|other| &other.pieces).filter(fits).collect();
    pieces.extend(random.choice(extras));
    random.shuffle(&mut pieces);
    let mut subjects: Vec<&String> = KIT.subjects.iter().collect();
    random.shuffle(&mut subjects);
    let about = |(piece, subject): (&&String, &String)| {
        piece.replace("THING", subject).replace("Thing", &(subject[..1].to_uppercase() + &subject[1..])) + "\n"
    };
    let source = pieces.iter().zip(subjects).map(about).collect::<Vec<_>>().join("\n");
    let host = Some(if recipe.in_node { Host::Node } else { Host::Browser });
    Some(Lesson {
        teaches: vec![rule],
        words: KIT.words.clone(),
        ..Lesson::asking_the_order(Program { host, ..Program::new("practice.js", &source) })
    })
}

impl Lesson {
    /// A puzzle of any program.
    pub fn asking_the_order(program: Program) -> Self {
        let say = |key: &str| Text::from_fn(|lang| tr!(lang, key));
        let page = Page {
            title: say("drill-page"),
            text: say("drill-text"),
            question: Some(Question::OrderOutput),
            ..Page::new(Moment::Start)
        };
        Self { practice: true, title: Text::from_fn(|_| program.name.clone()), pages: vec![page], ..Self::new(program) }
    }
}
