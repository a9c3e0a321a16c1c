//! Short names for functions, values and cards, made only of the program's own words.

use super::*;
use crate::program::FileId;

/// In place of `process.nextTick`, on the card of a tick that Node.js queues itself.
pub const LIBRARY_TICK: &str = "Node.js";
pub const GLOBAL: &str = "(global)";
const CODE_CHARS: usize = 30;
const STRING_CHARS: usize = 28;
const PREVIEW_ENTRIES: usize = 3;

/// What a card is called. Work with no code of its own is named by `text`, in the reader's language.
#[derive(Clone, Debug, PartialEq)]
pub enum Label {
    Code(String),
    Hidden(CardKind),
}

impl Trace {
    /// As [`Self::code_label`], but for a listener or an executor that has only its role to go by.
    pub fn site_label(&self, site: SiteId) -> String {
        self.roles.get(&site).cloned().unwrap_or_else(|| self.code_label(site))
    }

    /// A function's name, or a piece of its code; a built-in's name at a call.
    pub fn code_label(&self, site: SiteId) -> String {
        match &self.sites[site].kind {
            SiteKind::Script { .. } if self.sites[site].file == FileId::ENTRY => GLOBAL.into(),
            SiteKind::Script { .. } => format!("({})", self.program.file_name(self.sites[site].file)),
            SiteKind::Function { name, body_start, .. } if name.is_empty() => {
                let body = &self.code_of(site)[(body_start - self.sites[site].start) as usize..];
                let inside = body.strip_prefix('{').and_then(|body| body.strip_suffix('}')).unwrap_or(body).trim();
                let code = inside.lines().map(str::trim).find(|line| !line.starts_with("//")).unwrap_or("{}");
                let code = code.trim_end_matches(';');
                format!("ƒ {}", snippet(code.strip_prefix("console.").unwrap_or(code), CODE_CHARS))
            }
            SiteKind::Function { name, .. } | SiteKind::Class { name } | SiteKind::Call { name } => name.clone(),
            SiteKind::Statement(_) | SiteKind::Expression => snippet(self.code_of(site), CODE_CHARS),
        }
    }

    pub fn is_anonymous(&self, site: SiteId) -> bool {
        matches!(&self.sites[site].kind, SiteKind::Function { name, .. } if name.is_empty())
    }

    pub fn frame_label(&self, frame: FrameId) -> String {
        self.site_label(self.frames[frame].site)
    }

    /// `name(arguments)`, or the bare label of a script or an anonymous function.
    pub fn call_label(&self, id: FrameId) -> String {
        let frame = &self.frames[id];
        let label = self.frame_label(id);
        if self.is_script(frame.site) || self.is_anonymous(frame.site) {
            label
        } else {
            format!("{label}({})", self.argument_list(id))
        }
    }

    pub fn argument_list(&self, frame: FrameId) -> String {
        let at_entry = self.seek(self.frames[frame].steps.start);
        self.arguments(frame).into_iter().map(|value| at_entry.brief(value)).collect::<Vec<_>>().join(", ")
    }

    /// The program's function that a card will run or resume.
    pub fn card_function(&self, card: Card) -> Option<SiteId> {
        match (card.kind, card.callback.map(|callback| self.objects[callback].kind)) {
            (CardKind::Await { activation, .. }, _) => Some(self.function_of(activation)),
            (_, Some(ObjectKind::Function(site))) => Some(site),
            _ => None,
        }
    }

    pub fn card_site(&self, card: CardId) -> Option<SiteId> {
        self.cards[card].card.site.or_else(|| self.card_function(self.cards[card].card))
    }

    pub fn card_label(&self, card: Card) -> Label {
        if let Some(function) = self.card_function(card) {
            return Label::Code(self.site_label(function));
        }
        let callback = card.callback.map(|callback| self.object_name(callback)).filter(|name| !name.is_empty());
        match (card.kind, callback) {
            (
                CardKind::Api { .. } | CardKind::Reaction { role: Role::Then | Role::Catch | Role::Finally, .. },
                Some(name),
            ) => Label::Code(name),
            (CardKind::Api { api, detail }, None) => {
                let detail = detail.map_or("", |detail| &self.texts[detail]);
                Label::Code(snippet(&format!("{} {detail}", self.texts[api]), 48))
            }
            (kind, _) => Label::Hidden(kind),
        }
    }

    /// Whether it is the engine's own, and runs none of the program's code.
    pub fn is_hidden(&self, job: JobId) -> bool {
        let card = self.job_card(job);
        (card.callback.is_none() && !matches!(card.kind, CardKind::Api { .. } | CardKind::Await { .. }))
            || self.is_the_librarys(job)
    }

    /// Whether it is a tick or a microtask that a host's API has queued for its own work, as streams do.
    pub fn is_the_librarys(&self, job: JobId) -> bool {
        let card = self.job_card(job);
        match card.kind {
            CardKind::Api { api, .. } => self.texts[api] == LIBRARY_TICK,
            CardKind::Reaction { promise, .. } => {
                self.is_library_reaction(card)
                    && self.promise(promise).is_some_and(|promise| self.own_origin(promise).is_none())
            }
            _ => false,
        }
    }

    pub(super) fn is_library_reaction(&self, card: Card) -> bool {
        let is_built_in = card.callback.is_some_and(|callback| self.objects[callback].kind == ObjectKind::BuiltIn);
        is_built_in && matches!(card.kind, CardKind::Reaction { role: Role::Then | Role::Catch | Role::Finally, .. })
    }

    /// The variable that first held a card's stream.
    pub fn stream_name(&self, card: CardId) -> Option<&str> {
        let (layout, slot) = self.objects[*self.stream_objects.get(&card)?].holder?;
        Some(&self.layouts[layout].variables[slot as usize].name)
    }

    /// Whether data goes from one card's stream to the other's, or they are two sides of one.
    pub fn feeds(&self, cards: [CardId; 2]) -> bool {
        let [Some(from), Some(to)] = cards.map(|card| self.stream_objects.get(&card).copied()) else { return false };
        from == to || self.pipes.contains(&(from, to))
    }

    /// A job's card, with the callback that the job runs.
    pub fn job_card(&self, job: JobId) -> Card {
        let life = &self.jobs[job];
        let unknown = Card { kind: CardKind::Internal, callback: None, site: None };
        life.job.card.map_or(unknown, |card| Card { callback: life.callback, ..self.cards[card].card })
    }

    pub fn wait_card(&self, wait: WaitId) -> Card {
        self.cards[self.waits[wait].card].card
    }

    /// A function's or promise's name, or another object's class.
    pub fn object_name(&self, id: ObjectId) -> String {
        match (self.objects[id].kind, self.promise(id)) {
            (ObjectKind::Function(site), _) => self.site_label(site),
            (_, Some(promise)) => self.promise_name(promise),
            _ => self.texts[self.objects[id].class].clone(),
        }
    }

    pub(super) fn name_executor(&mut self, caller: FrameId, function: SiteId) {
        let is_constructor =
            matches!(&self.sites[self.frames[caller].site].kind, SiteKind::Call { name } if name == "new Promise");
        if is_constructor && self.is_anonymous(function) {
            self.roles.entry(function).or_insert_with(|| "executor".into());
        }
    }

    /// An anonymous listener is named for its event, which begins the card's detail.
    pub(super) fn name_listener(&mut self, wait: Wait) {
        let card = self.cards[wait.card].card;
        if let (None, CardKind::Api { detail: Some(detail), .. }, Some(function)) =
            (wait.due_ns, card.kind, self.card_function(card))
            && let Some((event, _)) = self.texts[detail].split_once(" · ").filter(|_| self.is_anonymous(function))
        {
            self.roles.entry(function).or_insert(format!("on {}", snippet(event, CODE_CHARS)));
        }
    }
}

impl Snapshot<'_> {
    /// A value in a few characters, with the first entries of an object as they were at this step.
    pub fn describe(&self, value: Value) -> String {
        let Value::Object(id) = value else { return self.brief(value) };
        let object = &self.trace.objects[id];
        if !matches!(object.kind, ObjectKind::Plain | ObjectKind::Array | ObjectKind::Map | ObjectKind::Set) {
            return self.brief(value);
        }
        let describe_entry = |entry: Entry| match object.kind {
            ObjectKind::Array | ObjectKind::Set => self.brief(entry.value),
            ObjectKind::Map => format!("{} => {}", self.brief(entry.key), self.brief(entry.value)),
            _ => format!("{}: {}", self.key_name(entry.key), self.brief(entry.value)),
        };
        let mut entries: Vec<String> = self.entries(id).into_iter().take(PREVIEW_ENTRIES).map(describe_entry).collect();
        if self.size(id) > entries.len() {
            entries.push("…".into());
        }
        let entries = entries.join(", ");
        match self.trace.texts[object.class].as_str() {
            "Array" => format!("[{entries}]"),
            "Object" => format!("{{{entries}}}"),
            class => format!("{class} {{{entries}}}"),
        }
    }

    /// A value without looking inside it.
    pub fn brief(&self, value: Value) -> String {
        let trace = self.trace;
        match value {
            Value::Undefined => "undefined".into(),
            Value::Null => "null".into(),
            Value::Accessor => "(…)".into(),
            Value::Boolean(flag) => flag.to_string(),
            Value::Integer(number) => number.to_string(),
            Value::Number(number) => ryu_js::Buffer::new().format(number).into(),
            Value::Literal(text) => snippet(&trace.texts[text], STRING_CHARS),
            Value::String(text) => {
                let text = &trace.texts[text];
                let shown: String = text.chars().take(STRING_CHARS).collect();
                let cut = if shown.len() < text.len() { "…" } else { "" };
                serde_json::Value::String(shown + cut).to_string()
            }
            Value::Object(id) => match (trace.objects[id].kind, trace.object_name(id)) {
                (ObjectKind::Array, name) if name == "Array" => format!("Array({})", self.size(id)),
                (ObjectKind::Plain, name) if name == "Object" => "{…}".into(),
                (ObjectKind::BuiltIn, name) if name.is_empty() => "ƒ".into(),
                (_, name) => snippet(&name, 60),
            },
        }
    }

    pub fn key_name(&self, key: Value) -> String {
        match key {
            Value::String(text) => snippet(&self.trace.texts[text], STRING_CHARS),
            other => self.brief(other),
        }
    }

    pub fn size(&self, object: ObjectId) -> usize {
        self.trace.objects[object].size.at(self.index).map_or(0, |(_, size)| *size as usize)
    }
}
