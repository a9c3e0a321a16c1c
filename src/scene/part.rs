//! The regions of the diagram, and which of them a run needs.

use serde::{Deserialize, Serialize};

use super::promise_graph::is_drawn;
use crate::program::Host;
use crate::text::{Lang, slug};
use crate::tr;
use crate::trace::{ObjectKind, Queue, Trace};

/// A region of the diagram, which a lesson or a teacher can hide or point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Part {
    Stack,
    /// Includes the promises.
    Heap,
    Promises,
    Suspended,
    WebApis,
    Ticks,
    Microtasks,
    Frames,
    Tasks,
    Loop,
}

impl Part {
    pub const ALL: [Self; 10] = [
        Self::Stack,
        Self::Heap,
        Self::Promises,
        Self::Suspended,
        Self::WebApis,
        Self::Ticks,
        Self::Microtasks,
        Self::Frames,
        Self::Tasks,
        Self::Loop,
    ];

    pub fn of_queue(queue: Queue) -> Self {
        [Self::Ticks, Self::Microtasks, Self::Frames, Self::Tasks][queue as usize]
    }

    pub fn exists_in(self, host: Host) -> bool {
        self != if host == Host::Node { Self::Frames } else { Self::Ticks }
    }

    pub fn name(self, host: Host, lang: Lang) -> String {
        if (self, host) == (Self::WebApis, Host::Node) {
            tr!(lang, "node-apis")
        } else {
            tr!(lang, &format!("part-{}", slug(self)))
        }
    }

    /// Those in which something happens. Other objects give way to promises, which say more about order.
    pub fn used_by(run: &Trace) -> Vec<Self> {
        let used: Vec<Self> = run.threads().flat_map(Self::used_in_thread).collect();
        let has_promises = used.contains(&Self::Promises);
        Self::ALL.into_iter().filter(|part| used.contains(part) && !(has_promises && *part == Self::Heap)).collect()
    }

    fn used_in_thread(trace: &Trace) -> Vec<Self> {
        let has_jobs = |queue: Queue| !trace.queue(queue).all().is_empty();
        let has_promises = trace.promises.iter().any(|promise| is_drawn(trace, promise));
        let has_apis = !trace.apis.all().is_empty();
        // The room is then better spent on threads, the pool, streams or a server.
        let is_about_the_host = trace.is_worker()
            || !trace.workers.is_empty()
            || trace.pool.line.peak() > 0
            || trace.has_streams()
            || trace.has_handles();
        let is_used = |part: &Self| match part {
            Self::Stack => true,
            Self::Heap => has_data(trace) && !is_about_the_host,
            Self::Promises => has_promises,
            Self::Suspended => !trace.suspended.all().is_empty(),
            Self::WebApis => has_apis,
            Self::Ticks => has_jobs(Queue::Ticks),
            Self::Microtasks => has_jobs(Queue::Microtasks),
            Self::Frames => has_jobs(Queue::Frames),
            Self::Tasks => has_apis || has_jobs(Queue::Tasks),
            Self::Loop => has_apis || !trace.jobs.is_empty(),
        };
        Self::ALL.into_iter().filter(is_used).collect()
    }
}

/// Whether the program keeps an object or a collection of its own making.
pub(super) fn has_data(trace: &Trace) -> bool {
    trace.seek(trace.last_step()).own_objects().iter().any(|id| {
        let object = &trace.objects[*id];
        object.holder.is_some()
            && !object.is_the_hosts
            && !matches!(object.kind, ObjectKind::Function(_) | ObjectKind::Opaque)
    })
}
