//! What the waterfall's rows are called.

use std::iter::successors;

use crate::explain::excerpt;
use crate::trace::{FrameId, JobId, PlaceKind};
use crate::view::scene::Scene;
use crate::view::text::Line;
use crate::view::waterfall::{Strand, Waterfall};

const DEEPEST_INDENT: u32 = 6;
const WIDEST: usize = 40;
const CALLERS_ASKED: usize = 8;

pub fn name(scene: Scene, waterfall: &Waterfall, strand: &Strand) -> Line {
    let mut name = Line::from(" ".repeat(strand.depth.min(DEEPEST_INDENT) as usize));
    let job = strand.first_job;
    match strand.call {
        Some(call) => {
            let request = request(scene, waterfall, strand);
            name.push(request.unwrap_or_else(|| call_name(scene, call, job)));
        }
        None => name.extend([
            scene.tag(job, false),
            " ".into(),
            scene.narrator().chain_name(job).into(),
        ]),
    }
    name
}

/// The request that an async call handles, unless the row above it has that name already.
fn request(scene: Scene, waterfall: &Waterfall, strand: &Strand) -> Option<String> {
    let (trace, narrator) = (scene.trace(), scene.narrator());
    strand.call.filter(|&call| trace[call].depth == 1)?;
    let request = narrator.request(trace.registered_by(strand.first_job)?)?;
    let parent = strand.parent.map(|parent| waterfall.strands[parent as usize]);
    let is_named = parent.is_some_and(|it| narrator.chain_name(it.first_job).ends_with(&request));
    (!is_named).then_some(request)
}

/// An async call as it is written, or the call around it that tells it from its siblings.
fn call_name(scene: Scene, call: FrameId, first_job: JobId) -> String {
    let (trace, narrator) = (scene.trace(), scene.narrator());
    let function = trace[call].function;
    let is_plain = |&frame: &FrameId| trace[trace[frame].function].kind == PlaceKind::Function;
    let callers = successors(Some(call), |&frame| trace[frame].parent.filter(is_plain));
    let mut names = callers.take(CALLERS_ASKED).filter_map(|it| trace[trace[it].function].name);
    let is_of_these = |served: &String| {
        let callee = served.split('(').next().and_then(|callee| callee.rsplit('.').next());
        names.any(|name| trace[name].rsplit('.').next() == callee)
    };
    let written = || trace.call_of(call).map(|code| excerpt(code, WIDEST));
    narrator.served_call(first_job).filter(is_of_these).or_else(written).unwrap_or_else(|| {
        match (trace[function].kind, trace[function].name) {
            (PlaceKind::TopLevel, _) => scene.frame_name(function),
            (_, Some(_)) => format!("{}()", narrator.function_name(function)),
            (_, None) => {
                let code = trace.source_at(function);
                let code = &code[..code.floor_char_boundary(4 * WIDEST)];
                let head =
                    excerpt(code.split(['{', '=']).next().unwrap_or(code).trim_end(), WIDEST);
                format!("{head} {}", narrator.line_label(function))
            }
        }
    })
}
