//! A lesson's pages, with every answer that can be given and its feedback.

use std::collections::BTreeSet;

use pulldown_cmark::{Event, Parser, Tag};
use serde_json::{Value, json};

use super::ink::{Ink, sentence};
use super::show::source_file;
use super::stage::Stage;
use crate::export::Shot;
use crate::export::handout::Prepared;
use crate::lesson::{Feedback, Mark, Offer, Ordering, Page, Question, Quiz, Round, can_follow, line_steps};
use crate::text::{Lang, slug};
use crate::trace::Trace;

pub struct Pages<'p> {
    pub prepared: &'p Prepared,
    pub stops: &'p [Shot],
    pub stages: &'p [Stage<'p>; 2],
    pub lang: Lang,
}

fn mistakes(ordering: &Ordering, trace: &Trace) -> Vec<Vec<Option<Feedback>>> {
    let all = || 0..ordering.lines.len();
    all().map(|place| all().map(|line| ordering.mistake(place, line, trace)).collect()).collect()
}

/// Every step that a page or an answer can lead to, and the ways between them.
pub fn steps(Prepared { trace, pages, .. }: &Prepared) -> Vec<u32> {
    let mut ends = BTreeSet::from([0, trace.last_step()]);
    for (step, quiz) in pages {
        let feedback: Vec<Feedback> = match quiz {
            Some(Quiz::Order(ordering)) => mistakes(ordering, trace).into_iter().flatten().flatten().collect(),
            Some(Quiz::Rounds(rounds)) => {
                ends.extend(rounds.iter().flat_map(|round| [round.asked_at, round.shown_at]));
                rounds.iter().flat_map(|round| &round.offers).map(|offer| offer.feedback.clone()).collect()
            }
            _ => Vec::new(),
        };
        ends.extend(
            feedback.into_iter().filter_map(|it| it.watch).flat_map(|way| [*way.start(), *way.end()]).chain([*step]),
        );
    }
    let ways = ends.iter().zip(ends.iter().skip(1)).flat_map(|(from, to)| trace.way_between(*from, *to));
    ways.chain(ends.iter().copied()).collect::<BTreeSet<_>>().into_iter().collect()
}

impl Pages<'_> {
    fn all(&self) -> impl Iterator<Item = (&Page, u32, Option<&Quiz>)> {
        self.prepared
            .lesson
            .pages
            .iter()
            .zip(&self.prepared.pages)
            .map(|(page, (step, quiz))| (page, *step, quiz.as_ref()))
    }

    fn shot(&self, page: &Page, step: u32) -> Shot {
        Shot { step, highlight: page.parts().collect(), named: page.names(self.lang), ..Shot::default() }
    }

    pub fn shots(&self) -> Vec<Shot> {
        self.all().map(|(page, step, _)| self.shot(page, step)).collect()
    }

    fn stop(&self, step: u32) -> usize {
        self.stops.partition_point(|shot| shot.step < step)
    }

    pub fn json(&self, ink: &mut Ink) -> Vec<Value> {
        let page = |(page, step, quiz): (&Page, u32, Option<&Quiz>)| {
            let question = match (quiz, &page.question) {
                (Some(Quiz::Order(ordering)), _) => self.ordering(ink, ordering),
                (Some(Quiz::Rounds(rounds)), _) => {
                    json!({"kind": "rounds", "rounds": rounds.iter().map(|round| self.round(round, page, step)).collect::<Vec<_>>()})
                }
                (_, Some(Question::MakeItPrint { lines, solution, hints, .. })) => {
                    let program = &self.prepared.lesson.program;
                    let hints: Vec<_> = hints.iter().map(|hint| rich(hint.get(self.lang))).collect();
                    json!({"kind": "fix", "lines": lines, "hints": hints, "solution": source_file(ink, &program.name, solution, program.syntax())})
                }
                _ => Value::Null,
            };
            json!({
                "title": page.title.get(self.lang),
                "text": rich(page.text.get(self.lang)),
                "myth": rich(page.myth.as_ref().map_or("", |myth| myth.get(self.lang))),
                "stop": self.stop(step),
                "panels": page.highlight.iter().filter(|focus| focus.part().is_none()).map(slug).collect::<Vec<_>>(),
                "isForTrying": page.try_it,
                "question": question,
            })
        };
        self.all().map(page).collect()
    }

    fn feedback(&self, feedback: &Feedback) -> Value {
        json!({
            "isRight": feedback.is_right,
            "heading": feedback.heading(self.lang),
            "reason": sentence(feedback.reason.get(self.lang)),
            "rule": feedback.rule,
            "watch": feedback.watch.as_ref().map(|way| [way.start(), way.end()].map(|step| self.stop(*step))),
        })
    }

    fn ordering(&self, ink: &mut Ink, ordering: &Ordering) -> Value {
        let trace = &self.prepared.trace;
        let printer = |step: u32| {
            let work = trace.follow(step).turn().work;
            json!({"name": self.lang.work_name(work), "hue": ink.colour(|theme| theme.hue(work))})
        };
        let row = |row: &Vec<Option<Feedback>>| {
            row.iter().map(|it| it.as_ref().map(|it| self.feedback(it))).collect::<Vec<_>>()
        };
        json!({
            "kind": "order",
            "lines": ordering.lines,
            "accepted": ordering.accepted,
            "printers": line_steps(trace).map(printer).collect::<Vec<_>>(),
            "right": ([Feedback::right(Default::default()), Feedback::in_another_order()].map(|it| self.feedback(&it))),
            "mistakes": mistakes(ordering, trace).iter().map(row).collect::<Vec<_>>(),
        })
    }

    fn round(&self, round: &Round, page: &Page, step: u32) -> Value {
        let shot = if round.asked_at == step {
            self.shot(page, step)
        } else {
            Shot { step: round.asked_at, ..Shot::default() }
        };
        let offer = |Offer { label, mark, feedback }: &Offer| {
            let card =
                |stage: &Stage| if let Some(Mark::Card(card)) = mark { stage.card_area(&shot, *card) } else { None };
            let ([wide, narrow], label) = (self.stages.each_ref().map(card), label.get(self.lang));
            json!({
                "label": sentence(label),
                "tidy": Round::tidy(&label.to_string()),
                "line": if let Some(Mark::Line(line)) = mark { Some(line) } else { None },
                "card": {"wide": wide, "narrow": narrow},
                "feedback": self.feedback(feedback),
            })
        };
        json!({
            "ask": slug(round.ask),
            "prompt": sentence(round.prompt.get(self.lang)),
            "askedAt": self.stop(round.asked_at),
            "shownAt": self.stop(round.shown_at),
            "offers": round.offers.iter().map(offer).collect::<Vec<_>>(),
            "otherwise": self.feedback(&round.otherwise),
        })
    }
}

/// Markdown as a tree of a few harmless elements. Any HTML in it stays text.
pub fn rich(markdown: &str) -> Vec<Value> {
    children(&mut Parser::new(markdown), 0)
}

fn children(events: &mut Parser, depth: usize) -> Vec<Value> {
    let (mut nodes, mut flattened) = (Vec::new(), 0);
    let element =
        |tag: &str, href: Option<&str>, children: Vec<Value>| json!({"tag": tag, "href": href, "children": children});
    while let Some(event) = events.next() {
        match event {
            Event::Start(_) if depth > 12 => flattened += 1,
            Event::End(_) if flattened > 0 => flattened -= 1,
            Event::End(_) => break,
            Event::Start(tag) => {
                let inside = children(events, depth + 1);
                match &tag {
                    Tag::Paragraph | Tag::Heading { .. } | Tag::HtmlBlock => nodes.push(element("p", None, inside)),
                    Tag::List(first) => nodes.push(element(if first.is_some() { "ol" } else { "ul" }, None, inside)),
                    Tag::Item => nodes.push(element("li", None, inside)),
                    Tag::Strong => nodes.push(element("strong", None, inside)),
                    Tag::Emphasis => nodes.push(element("em", None, inside)),
                    Tag::CodeBlock(_) => nodes.push(element("pre", None, inside)),
                    Tag::Link { dest_url, .. } if can_follow(dest_url) => {
                        nodes.push(element("a", Some(dest_url), inside))
                    }
                    _ => nodes.extend(inside),
                }
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => nodes.push(json!(&*text)),
            Event::Code(code) => nodes.push(element("code", None, vec![json!(&*code)])),
            Event::SoftBreak => nodes.push(json!(" ")),
            Event::HardBreak => nodes.push(element("br", None, Vec::new())),
            _ => {}
        }
    }
    nodes
}
