//! What the learner is told about the simulation, each thing once.

use rustc_hash::FxHashSet;

use super::Run;
use crate::program::{Folder, Host};
use crate::simulator::stop::stop;
use crate::trace::{Notice, NoticeKind, Outcome, Record};

const MOST_NOTICES: usize = 50;
const MOST_MADE_UP_REPLIES: usize = 10;

#[derive(Default)]
pub(super) struct Notices {
    told: FxHashSet<Notice>,
    /// A lookup that found nothing, which is only worth telling if an error follows.
    missing_element: Option<Notice>,
}

impl Run {
    pub fn notice(&mut self, kind: NoticeKind, subject: String) {
        let is_out_of_reach = |folder: &Folder| {
            let is_readable = self.host == Host::Node && folder.binary.contains_key(&subject);
            (folder.left_out.contains(&subject) && !is_readable) || folder.listed.contains_key(&subject)
        };
        if kind == NoticeKind::MissingFile && self.program.folder.as_ref().is_some_and(is_out_of_reach) {
            stop(Outcome::LeftOut { name: subject });
        }
        // An empty `src` or `href` means the page itself.
        if kind == NoticeKind::MissingFile && subject.is_empty() {
            return;
        }
        let folder = self.program.folder.as_ref().filter(|_| kind == NoticeKind::MissingFile);
        let notice = match folder.and_then(|folder| folder.outside_as(&subject)) {
            Some(name) => Notice { kind: NoticeKind::Outside, subject: name.clone() },
            None => Notice { kind, subject },
        };
        if kind == NoticeKind::MissingElement { self.notices.missing_element = Some(notice) } else { self.tell(notice) }
    }

    /// The program has failed on a `null`.
    pub fn blame_missing_element(&mut self) {
        if let Some(notice) = self.notices.missing_element.take() {
            self.tell(notice);
        }
    }

    fn tell(&mut self, notice: Notice) {
        let most = if notice.kind == NoticeKind::MadeUpReply { MOST_MADE_UP_REPLIES } else { MOST_NOTICES };
        if self.notices.told.len() < most && self.notices.told.insert(notice.clone()) {
            self.record(Record::Notice(notice));
        }
    }
}
