//! What sets a job apart from the others of its line: the call that it serves.
//!
//! Every job has a path of calls that led to it, from the script down and through the callbacks in
//! between. The paths of one line's jobs form a tree, and each job is named after the last fork
//! on its way.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Event, FileId, FrameId, JobId, JobKind, PlaceId, Span, StepId, Timing, Trace};

/// A path is followed no further than this, so that a recursion costs no more than a loop.
const LONGEST_PATH: u8 = 16;
/// In bytes. No more of a statement is searched for a single call.
const LONGEST_STATEMENT: usize = 2000;

/// How a job differs from the others that its place registered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Distinction {
    /// The call that it serves, where the others serve other calls.
    pub call: Option<CallSite>,
    /// Which one it is, from 1, of several that serve the same call.
    pub nth: Option<u32>,
}

/// A call, or the statement that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallSite {
    pub file: FileId,
    pub span: Span,
}

impl Trace {
    /// The call that pushed a frame, if its statement has just one call of that name.
    pub fn call_of(&self, frame: FrameId) -> Option<&str> {
        let name = self[self[self[frame].function].name?].rsplit('.').next()?;
        let statement = self.source_at(self[frame].called_from?);
        let statement = &statement[..statement.floor_char_boundary(LONGEST_STATEMENT)];
        let [call] = &calls_in(statement, name)[..] else { return None };
        Some(&statement[call.clone()])
    }

    /// `POST /withdraw`, if that is what a job on a server's socket is about.
    pub fn request_read_by(&self, job: JobId) -> Option<&str> {
        let about = &self[self[job].api.filter(|_| self[job].kind == JobKind::Network)?];
        let (method, _) = about.split_once(" /")?;
        method.bytes().all(|letter| letter.is_ascii_uppercase()).then_some(about)
    }

    pub fn distinction(&self, job: JobId) -> Distinction {
        self.lookup.distinctions.get_or_init(|| distinctions(self))[job.index()]
    }
}

/// An index into [`Paths::nodes`]. The script's own, empty path is 0.
type Path = usize;

#[derive(Clone, Copy)]
struct Node {
    parent: Path,
    last: Option<CallSite>,
    length: u8,
}

struct Paths<'t> {
    trace: &'t Trace,
    nodes: Vec<Node>,
    known: FxHashMap<(Path, CallSite), Path>,
    /// The calls that are one of several in their statement.
    picked_out: FxHashMap<FrameId, Span>,
}

fn distinctions(trace: &Trace) -> Vec<Distinction> {
    let mut paths = Paths::new(trace);
    let mut in_order: Vec<_> = trace.job_ids().collect();
    in_order.sort_by_key(|&job| trace[job].created);
    let mut path_of = vec![0; trace.jobs.len()];
    for &job in &in_order {
        path_of[job.index()] = paths.leading_to(job, &path_of);
    }
    in_order.retain(|&job| trace[job].at.is_some() && !trace.is_foreign(job));
    let trip = |job: JobId| match trace.timing(job)? {
        Timing::Pool { trip, .. } => Some(trip),
        _ => None,
    };
    // The trips of one call to the thread pool are no siblings.
    let family = |job: JobId| (trace[job].at, trace[job].kind, trip(job));

    // For each family and path, the first way on that was taken, and whether another was too.
    let mut forks = FxHashMap::default();
    for &job in &in_order {
        for (parent, child) in paths.edges(path_of[job.index()]) {
            let (first, is_fork) = forks.entry((family(job), parent)).or_insert((child, false));
            *is_fork |= *first != child;
        }
    }
    let mut found = vec![Distinction::default(); trace.jobs.len()];
    let mut counts = FxHashMap::default();
    for &job in &in_order {
        let mut edges = paths.edges(path_of[job.index()]);
        let last_fork = edges.find(|&(parent, _)| forks[&(family(job), parent)].1);
        let call = last_fork.and_then(|(_, child)| paths.nodes[child].last);
        let count = counts.entry((family(job), call)).or_insert(0);
        *count += 1;
        found[job.index()] = Distinction { call, nth: Some(*count) };
    }
    for &job in &in_order {
        let Distinction { call, nth } = &mut found[job.index()];
        *nth = nth.filter(|_| counts[&(family(job), *call)] > 1);
    }
    found
}

impl<'t> Paths<'t> {
    fn new(trace: &'t Trace) -> Self {
        let nodes = vec![Node { parent: 0, last: None, length: 0 }];
        Self { trace, nodes, known: FxHashMap::default(), picked_out: pick_out_calls(trace) }
    }

    /// `path_of` has the paths of the jobs that came before.
    fn leading_to(&mut self, job: JobId, path_of: &[Path]) -> Path {
        let trace = self.trace;
        let step = &trace[trace[job].created];
        // A request starts afresh: the code that sent it says nothing of what its handler does.
        let maker = trace.registered_by(job).filter(|&by| trace.request_read_by(by).is_none());
        let mut path = maker.map_or(0, |by| {
            // After an `await`, the same call goes on.
            let call = trace[by]
                .at
                .filter(|_| !matches!(trace[by].kind, JobKind::Await | JobKind::Script));
            let call = call.filter(|_| !trace.is_foreign(by) && trace[by].at != trace[job].at);
            call.map_or(path_of[by.index()], |at| self.extend(path_of[by.index()], site(trace, at)))
        });
        let top = match step.event {
            Event::Suspend(left) | Event::Return(left) => Some(left),
            _ => step.frame,
        };
        let top = top.filter(|&top| trace[top].depth <= LONGEST_PATH.into());
        let frames: Vec<_> = std::iter::successors(top, |&frame| trace[frame].parent).collect();
        for frame in frames.into_iter().rev() {
            if let Some(mut call) = trace[frame].called_from.map(|at| site(trace, at)) {
                call.span = self.picked_out.get(&frame).copied().unwrap_or(call.span);
                path = self.extend(path, call);
            }
        }
        path
    }

    fn extend(&mut self, path: Path, call: CallSite) -> Path {
        let length = self.nodes[path].length + 1;
        if length > LONGEST_PATH {
            return path;
        }
        *self.known.entry((path, call)).or_insert_with(|| {
            self.nodes.push(Node { parent: path, last: Some(call), length });
            self.nodes.len() - 1
        })
    }

    /// Each path on the way with the one that it continues, the longest first.
    fn edges(&self, path: Path) -> impl Iterator<Item = (Path, Path)> {
        let on_the_way = std::iter::successors(Some(path), |&path| Some(self.nodes[path].parent));
        on_the_way.take_while(|&path| path != 0).map(|path| (self.nodes[path].parent, path))
    }
}

fn site(trace: &Trace, place: PlaceId) -> CallSite {
    CallSite { file: trace[place].file, span: trace[place].span }
}

/// A frame knows only the statement that called it. But where `all([f(1), f(2)])` calls `f` as often
/// as it is written there, the calls come in the order of the text.
fn pick_out_calls(trace: &Trace) -> FxHashMap<FrameId, Span> {
    let mut calls: FxHashMap<_, Vec<FrameId>> = FxHashMap::default();
    let mut statement_run: FxHashMap<FrameId, StepId> = FxHashMap::default();
    for id in trace.step_ids() {
        match (trace[id].event, trace[id].frame) {
            (Event::Statement, Some(frame)) => drop(statement_run.insert(frame, id)),
            (Event::Call, Some(frame)) => {
                let called = trace[frame];
                if let (Some(parent), Some(from), Some(name)) =
                    (called.parent, called.called_from, trace[called.function].name)
                {
                    calls
                        .entry((parent, statement_run.get(&parent).copied(), from, name))
                        .or_default()
                        .push(frame);
                }
            }
            _ => {}
        }
    }
    let mut written = FxHashMap::default();
    let mut picked_out = FxHashMap::default();
    for ((.., from, name), frames) in calls {
        let ranges = written
            .entry((from, name))
            .or_insert_with(|| calls_in(trace.source_at(from), &trace[name]));
        if ranges.len() == frames.len() {
            let Span { start, line, .. } = trace[from].span;
            let span = |range: &Range<usize>| Span {
                start: start + range.start as u32,
                end: start + range.end as u32,
                line,
            };
            picked_out.extend(frames.into_iter().zip(ranges.iter().map(span)));
        }
    }
    picked_out
}

/// Where `name(…)` is written in a piece of code. Nothing, if one such call holds another.
fn calls_in(code: &str, name: &str) -> Vec<Range<usize>> {
    let is_in_a_name = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let mut calls: Vec<Range<usize>> = Vec::new();
    for (start, opening) in code.match_indices(&format!("{name}(")) {
        if code[..start].ends_with(is_in_a_name) {
            continue;
        }
        let end = closing_parenthesis(&code[start + opening.len()..]);
        match end.filter(|_| calls.last().is_none_or(|last| last.end <= start)) {
            Some(end) => calls.push(start..start + opening.len() + end + 1),
            None => return Vec::new(),
        }
    }
    calls
}

fn closing_parenthesis(arguments: &str) -> Option<usize> {
    let (mut depth, mut quote) = (0, None);
    for (index, c) in arguments.char_indices() {
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            (Some(_), _) => {}
            (None, '\'' | '"' | '`') => quote = Some(c),
            (None, '(') => depth += 1,
            (None, ')') if depth == 0 => return Some(index),
            (None, ')') => depth -= 1,
            (None, _) => {}
        }
    }
    None
}
