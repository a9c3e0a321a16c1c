//! The two lines on a card.

use super::{Lang, grouped, slug};
use crate::tr;
use crate::trace::*;

impl Lang {
    pub fn card_title(self, trace: &Trace, card: Card) -> String {
        match trace.card_label(card) {
            Label::Code(code) => code,
            Label::Hidden(CardKind::Adopt { leader, .. }) => {
                tr!(self, "card-adopt", leader = trace.object_name(leader))
            }
            Label::Hidden(CardKind::Reaction { role: Role::Forward, .. }) => tr!(self, "card-forward"),
            Label::Hidden(CardKind::Reaction { role: Role::Combine(_), .. }) => {
                tr!(self, "card-combine", combinator = combinator(card))
            }
            Label::Hidden(CardKind::Reaction { role: Role::AfterFinally, .. }) => tr!(self, "card-after-finally"),
            Label::Hidden(CardKind::Reaction { .. }) => tr!(self, "card-pass-through"),
            Label::Hidden(_) => tr!(self, "card-internal"),
        }
    }

    /// A stream goes by its variable.
    pub fn stream_title(self, trace: &Trace, card: CardId) -> String {
        trace.stream_name(card).map_or_else(|| self.card_title(trace, trace.cards[card].card), Into::into)
    }

    pub fn job_title(self, trace: &Trace, job: JobId) -> String {
        self.card_title(trace, trace.job_card(job))
    }

    /// How a queued job came to be: `timer 0 ms · line 3`. A task names its source.
    pub fn job_note(self, trace: &Trace, id: JobId) -> String {
        let (job, card) = (trace.jobs[id].job, trace.job_card(id));
        let origin = match (card.kind, job.trigger) {
            (CardKind::Api { .. }, Trigger::Due(wait)) if job.source == Source::Timer => {
                let wait = trace.waits[wait];
                format!(
                    "{} {}",
                    self.source_name(job.source),
                    self.duration(wait.due_ns.unwrap_or(0).saturating_sub(wait.since_ns))
                )
            }
            (CardKind::Api { .. }, Trigger::Letter { from, .. }) => {
                tr!(self, "note-from", thread = self.thread_name(from))
            }
            (CardKind::Api { detail: Some(detail), .. }, _)
                if card.callback.is_some()
                    && matches!(job.source, Source::Io | Source::Network)
                    && trace.host == crate::program::Host::Node =>
            {
                brief_detail(&trace.texts[detail]).into()
            }
            (CardKind::Api { api, .. }, _) if card.callback.is_some() && job.source.queue() != Queue::Tasks => {
                trace.texts[api].clone()
            }
            (CardKind::Api { .. }, _) => self.source_name(job.source),
            (CardKind::Reaction { role: role @ (Role::Then | Role::Catch | Role::Finally), .. }, _) => slug(role),
            (CardKind::Await { .. }, _) => tr!(self, "note-resumes"),
            _ => tr!(self, "note-engine"),
        };
        self.with_line(trace, origin, card.site)
    }

    /// What a card among the APIs waits for.
    pub fn wait_note(self, trace: &Trace, id: WaitId, now_ns: u64) -> String {
        let wait = trace.waits[id];
        let card = trace.wait_card(id);
        let CardKind::Api { api, detail } = card.kind else { return String::new() };
        let left = wait.due_ns.map(|due_ns| self.duration(due_ns.saturating_sub(now_ns)));
        let note = match (wait.source, left) {
            (Source::Network, Some(left)) if is_request(trace, wait) => tr!(self, "note-reply", left = left),
            (Source::Timer, Some(left)) => tr!(self, "note-due", api = self.source_name(Source::Timer), left = left),
            (_, Some(left)) if card.callback.is_none() => tr!(self, "note-left", left = left),
            (_, Some(left)) => tr!(self, "note-due", api = trace.texts[api].as_str(), left = left),
            (_, None) if card.callback.is_none() && card.site.is_some() => String::new(),
            (_, None) => trace.texts[detail.unwrap_or(api)].clone(),
        };
        self.with_line(trace, note, card.site.filter(|_| wait.source != Source::Network))
    }

    pub fn reaction_note(self, trace: &Trace, card: Card) -> String {
        let method = if let CardKind::Reaction { role, .. } = card.kind { slug(role) } else { String::new() };
        self.with_line(trace, method, card.site)
    }

    pub fn suspension_note(self, trace: &Trace, suspension: Suspension, names_promise: bool) -> String {
        let note = match suspension.card.map(|card| trace.cards[card].card.kind) {
            Some(CardKind::Await { promise: Some(promise), .. }) if names_promise => {
                tr!(self, "note-awaits", promise = trace.object_name(promise))
            }
            Some(_) => "await".into(),
            None => "yield".into(),
        };
        self.with_line(trace, note, trace.suspension_point(suspension).site)
    }

    pub fn frame_note(self, trace: &Trace, entry: StackEntry) -> String {
        let frame = &trace.frames[entry.frame];
        let note = match frame.activation {
            None => tr!(self, "note-built-in"),
            Some(_) if trace.is_anonymous(frame.site) => Some(trace.argument_list(entry.frame))
                .filter(|list| !list.is_empty())
                .map_or(String::new(), |list| format!("({list})")),
            Some(_) => String::new(),
        };
        self.with_line(trace, note, entry.site.filter(|_| frame.activation.is_some()))
    }

    /// A line, with its file unless that is the entry.
    pub fn place(self, trace: &Trace, site: SiteId) -> String {
        match trace.place_of(site) {
            Place { file: crate::program::FileId::ENTRY, line } => tr!(self, "line", line = line),
            Place { file, line } => format!("{}:{line}", trace.program.file_name(file)),
        }
    }

    fn with_line(self, trace: &Trace, note: String, site: Option<SiteId>) -> String {
        match site.map(|site| self.place(trace, site)) {
            Some(line) if note.is_empty() => line,
            Some(line) => format!("{note} · {line}"),
            None => note,
        }
    }

    /// As it stands in a sentence.
    pub fn thread_name(self, thread: ThreadId) -> String {
        if thread == ThreadId::MAIN {
            tr!(self, "the-main-thread")
        } else {
            tr!(self, "the-worker", number = thread.index())
        }
    }

    /// As a heading.
    pub fn thread_title(self, thread: ThreadId) -> String {
        if thread == ThreadId::MAIN { tr!(self, "main-thread") } else { tr!(self, "worker", number = thread.index()) }
    }

    /// `12 of 16 kB`
    pub fn fill(self, Fill { held, mark, is_bytes, .. }: Fill) -> String {
        let (key, unit) = match (is_bytes, mark) {
            (false, _) => ("fill-items", 1),
            (true, ..4_096) => ("fill-bytes", 1),
            (true, _) => ("fill-kilobytes", 1_024),
        };
        let (key, held) = if (1..unit).contains(&held) { ("fill-little", held) } else { (key, held / unit) };
        tr!(self, key, held = grouped(held), mark = grouped(mark / unit))
    }

    pub fn source_name(self, source: Source) -> String {
        tr!(self, &format!("source-{}", slug(source)))
    }

    pub fn queue_name(self, queue: Queue) -> String {
        tr!(self, &format!("queue-{}", slug(queue)))
    }

    pub fn lane_name(self, lane: Lane) -> String {
        match lane {
            Lane::Queue(queue) => self.queue_name(queue),
            Lane::Phase(phase) => tr!(self, "queue-of-phase", phase = phase.name()),
        }
    }

    pub fn state_name(self, state: PromiseState) -> String {
        tr!(self, &format!("state-{}", slug(state)))
    }

    /// A turn's label on the timeline.
    pub fn turn_name(self, trace: &Trace, turn: &Turn) -> String {
        match turn.job {
            Some(job) if matches!(turn.work, Work::Microtask | Work::Tick) => self.job_title(trace, job),
            Some(job) => self.source_name(trace.jobs[job].job.source),
            None => self.work_name(turn.work),
        }
    }

    pub fn work_name(self, work: Work) -> String {
        tr!(self, &format!("work-{}", slug(work)))
    }
}

/// `Promise.all` or its kin, which made this reaction.
pub(super) fn combinator(card: Card) -> &'static str {
    if let CardKind::Reaction { role: Role::Combine(kind), .. } = card.kind { kind.name() } else { "" }
}

/// As `response.json` does, which makes no request of its own.
pub(super) fn reads_body(api: &str) -> bool {
    api.starts_with("response.") || api.starts_with("request.")
}

/// Whether a wait on the network is for a reply, and not for a body or for what a socket brings.
pub(super) fn is_request(trace: &Trace, wait: Wait) -> bool {
    let CardKind::Api { api, .. } = trace.cards[wait.card].card.kind else { return false };
    let api = trace.texts[api].as_str();
    match trace.host {
        crate::program::Host::Node => ["fetch", "axios", "http"].iter().any(|client| api.starts_with(client)),
        crate::program::Host::Browser => !reads_body(api) && !["WebSocket", "EventSource"].contains(&api),
    }
}

/// Work that the library has numbered is told apart by that.
pub fn brief_detail(detail: &str) -> &str {
    detail.split(' ').next().filter(|first| first.starts_with('#')).unwrap_or(detail)
}
