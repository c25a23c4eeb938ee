//! Two writers that are at work on one file at once.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Beat, FindingKind, Review};
use crate::explain::excerpt;
use crate::tr;
use crate::trace::PlaceKind;
use crate::trace::audit::{Datum, Mark};

const NAME_WIDTH: usize = 40;

/// From the call that opens a file to the last write.
#[derive(Clone, Copy)]
struct Writer<'a> {
    begun: &'a Mark,
    written: &'a Mark,
    /// Where that last write comes among the marks.
    until: usize,
    /// It appends, or writes at positions of its own.
    is_shared: bool,
}

impl Review<'_> {
    pub(super) fn overlapping_writes(&mut self) {
        let marks = || self.flow.audit.marks.iter().enumerate();
        let of_kind = |kind| marks().filter(move |(_, mark)| mark.kind == kind);
        let written: FxHashMap<_, _> =
            of_kind("file written").map(|it| (&it.1.subject, it)).collect();
        let shared: FxHashSet<_> = of_kind("file shared").map(|(_, mark)| &mark.subject).collect();
        // For each path, the writer that goes on longest, of the shared ones and of the others.
        let mut longest: FxHashMap<(&Datum, bool), Writer> = FxHashMap::default();
        let mut pairs = Vec::new();
        for (index, begun) in of_kind("file begun") {
            let Some(&(until, written)) = written.get(&begun.subject) else { continue };
            let writer =
                Writer { begun, written, until, is_shared: shared.contains(&begun.subject) };
            let rivals = [false, !writer.is_shared]
                .map(|is_shared| longest.get(&(&begun.detail, is_shared)));
            pairs.extend(
                rivals
                    .into_iter()
                    .flatten()
                    .find(|it| it.until > index)
                    .map(|&first| (first, writer)),
            );
            let known = longest.entry((&begun.detail, writer.is_shared)).or_insert(writer);
            if known.until < until {
                *known = writer;
            }
        }
        for (first, second) in pairs {
            self.report_overlap(first, second);
        }
    }

    fn report_overlap(&mut self, first: Writer, second: Writer) {
        let (flow, lang) = (self.flow, self.lang);
        // Two writers that a package starts by itself are not the user's doing.
        let is_users = |it: Writer| {
            it.begun.at.is_some_and(|at| flow.trace[at].kind == PlaceKind::Call)
                || it.begun.when.depth > 0
        };
        if !is_users(first) && !is_users(second)
            || first.begun.after == second.begun.after
                && first.begun.when.job == second.begun.when.job
                && first.begun.when.depth > 0
        {
            return;
        }
        let name = second.begun.detail.as_text().and_then(|path| path.rsplit('/').next());
        let name = excerpt(name.unwrap_or_default(), NAME_WIDTH);
        let last = if first.until > second.until {
            lang.pick("first", "第一次")
        } else {
            lang.pick("second", "第二次")
        };
        let done = if first.until > second.until { first.written } else { second.written };
        let story = vec![
            flow.beat_of_mark(
                first.begun,
                tr!(lang, "one write to {name} begins", "开始写 {name}"),
            ),
            flow.beat_of_mark(
                second.begun,
                tr!(lang, "another begins, while that is under way", "上一次还没写完，又开始写"),
            ),
            Beat {
                at: None,
                ..flow.beat_of_mark(
                    done,
                    tr!(lang, "the {last} is the last to finish", "{last}写入最后完成"),
                )
            },
        ];
        let message = tr!(
            lang,
            "Two writes to {name} are under way at once, so the file can end up with the wrong one, or with a mix of both.",
            "对 {name} 的两次写入同时进行，文件里最后可能是不该留下的那份，也可能两份混在一起。"
        );
        self.add(FindingKind::OverlappingWrites, second.begun.at, message, story);
    }
}
