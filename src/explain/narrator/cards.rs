//! What a job goes by wherever it is shown: its number, and a name that sets it apart.

use super::Narrator;
use crate::explain::excerpt;
use crate::explain::text::{counted, grouped, short_ordinal};
use crate::tr;
use crate::trace::{CallSite, JobId, JobKind, PlaceId, TextId, Timing};

const CODE_WIDTH: usize = 40;
/// No more `await`s are followed back to the request that they serve.
const AWAITS_FOLLOWED: usize = 32;

/// How many libraries are named for a group of folded jobs.
const LIBRARIES_NAMED: usize = 3;

impl Narrator<'_> {
    /// `#3`. A script has no number.
    pub fn job_tag(&self, job: JobId) -> Option<String> {
        self.trace.job_number(job).map(|number| format!("#{number}"))
    }

    /// `#3 then L18`, for lists in plain text.
    pub fn tagged_label(&self, job: JobId) -> String {
        let label = self.job_label(job);
        self.job_tag(job).map(|tag| format!("{tag} {label}")).unwrap_or(label)
    }

    /// What a job does, and which of its line's jobs it is: `log('timeout')`, `async1 goes on`,
    /// `addTask(400, 'B') · setTimeout 400`. This can give its output away; its label never does.
    pub fn job_name(&self, job: JobId) -> String {
        if let Some(request) = self.request(job) {
            return request;
        }
        let call = self.served_call(job).or_else(|| self.served_request(job));
        let nth = self.nth(job);
        let deed = match (self.trace[job].kind, &call) {
            (JobKind::Await, Some(call)) if self.resumes(job, call) => {
                return self.with_nth(self.goes_on(call), nth);
            }
            _ => self.deed(job),
        };
        // The more telling half comes first, since a narrow pane cuts off the other.
        let name = match call {
            Some(call) if self.serves_its_maker(job) => format!("{deed} · {call}"),
            Some(call) => format!("{call} · {deed}"),
            None => deed,
        };
        self.with_nth(name, nth)
    }

    /// What a job and those that follow from it are called together.
    pub fn chain_name(&self, first: JobId) -> String {
        let call = || self.served_call(first).filter(|_| !self.serves_its_maker(first));
        let pool_work = || self.trace.early_trip(first).map(|_| self.api(first));
        self.request(first).or_else(call).or_else(pool_work).unwrap_or_else(|| self.deed(first))
    }

    /// `POST /withdraw`, for the job in which a server reads that request.
    pub fn request(&self, job: JobId) -> Option<String> {
        self.trace.request_read_by(job).map(|request| excerpt(request, CODE_WIDTH))
    }

    /// The request whose handler makes a job, before any `await` or after some.
    fn served_request(&self, job: JobId) -> Option<String> {
        let trace = self.trace;
        let makers = std::iter::successors(trace.registered_by(job), |&it| trace.registered_by(it));
        let first = makers.take(AWAITS_FOLLOWED).find(|&it| trace[it].kind != JobKind::Await)?;
        self.request(first).filter(|_| !trace.is_foreign(job) && trace[job].library.is_none())
    }

    /// Whether the call that a job serves is only the one that set the callback which made it.
    fn serves_its_maker(&self, job: JobId) -> bool {
        let trace = self.trace;
        let site = trace.registered_by(job).and_then(|maker| trace[maker].at).map(|at| trace[at]);
        let site = site.map(|place| CallSite { file: place.file, span: place.span });
        site.is_some() && site == trace.distinction(job).call
    }

    /// `12 jobs inside Node and koa`. `some` are among the `total`, and give the names.
    pub fn folded_jobs(&self, some: impl IntoIterator<Item = JobId>, total: usize) -> String {
        let (lang, jobs, count) = (self.lang, counted(total, "job"), grouped(total));
        let mut libraries = Vec::new();
        for job in some {
            if self.trace.is_unseen(job) {
                libraries.clear();
                break;
            }
            let Some(library) = self.trace[job].library else { continue };
            if !libraries.contains(&library) && libraries.len() < LIBRARIES_NAMED {
                libraries.push(library);
            }
        }
        libraries.sort_by_key(|&library| &self.trace[library]);
        let runtime = if self.trace.platform.runtime.is_browser() {
            lang.pick("the browser", "浏览器")
        } else {
            "Node"
        };
        let name = |&library: &TextId| {
            Some(self.name(library))
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| runtime.to_owned())
        };
        let names: Vec<_> = libraries.iter().map(name).collect();
        let names = match names.split_last() {
            None => {
                return tr!(
                    lang,
                    "{jobs} with none of your code seen",
                    "{count} 个任务，未发现执行了你的代码"
                );
            }
            Some((only, [])) => only.clone(),
            Some((last, others)) => {
                let others = others.join(lang.pick(", ", "、"));
                tr!(lang, "{others} and {last}", "{others} 和 {last}")
            }
        };
        tr!(lang, "{jobs} inside {names}", "{names} 内部的 {count} 个任务")
    }

    /// A phrase with the job's number, and the call that it serves if its line has other jobs.
    pub(super) fn tagged(&self, phrase: String, job: JobId) -> String {
        let Some(tag) = self.job_tag(job) else { return phrase };
        // One that holds a function or an `await` reads as if that were what the job is for.
        let is_plain =
            |call: &String| !["=>", "function", "await ", "…"].iter().any(|it| call.contains(it));
        match self.served_call(job).filter(is_plain) {
            Some(call) => {
                tr!(self.lang, "{phrase} ({tag}, for {call})", "{phrase}（{tag}，来自 {call}）")
            }
            None => tr!(self.lang, "{phrase} ({tag})", "{phrase}（{tag}）"),
        }
    }

    pub fn served_call(&self, job: JobId) -> Option<String> {
        let CallSite { file, span } = self.trace.distinction(job).call?;
        Some(gist(&self.trace[file].text[span.range()]))
    }

    fn nth(&self, job: JobId) -> Option<u32> {
        self.trace.distinction(job).nth
    }

    fn with_nth(&self, name: String, nth: Option<u32>) -> String {
        let Some(nth) = nth else { return name };
        let english = short_ordinal(nth as usize);
        tr!(self.lang, "{name} ({english})", "{name}（第 {nth} 个）")
    }

    fn resumes(&self, job: JobId, call: &str) -> bool {
        let function = self.trace[job].name.map(|name| &self.trace[name]);
        function.and_then(|name| call.strip_prefix(name)).is_some_and(|rest| rest.starts_with('('))
    }

    fn goes_on(&self, function: &str) -> String {
        tr!(self.lang, "{function} goes on", "{function} 继续执行")
    }

    fn deed(&self, job: JobId) -> String {
        let row = &self.trace[job];
        if row.kind.is_hidden()
            || self.trace.is_foreign(job)
            || self.trace.source.outline().is_some()
        {
            return self.job_label(job);
        }
        match (row.kind, self.callback_name(job), self.callback(job)) {
            (JobKind::Await, Some(function), _) => self.goes_on(&function),
            (JobKind::Await | JobKind::Script, ..) => self.job_label(job),
            (_, Some(function), _) => format!("{function}()"),
            (_, None, Some(function)) => self.body(function).unwrap_or_else(|| self.job_label(job)),
            (_, None, None) => match self.timing(job) {
                Some(Timing::Timer { delay_ms, .. }) => format!("{} {delay_ms}", self.api(job)),
                _ => self.job_label(job),
            },
        }
    }

    /// How a function without a name begins.
    fn body(&self, function: PlaceId) -> Option<String> {
        let place = &self.trace[function];
        // A file's places are in the order of its text, so this is the function's first statement.
        let first = self.trace.places.get(function.index() + 1)?;
        let is_inside = first.file == place.file
            && place.span.start < first.span.start
            && first.span.end <= place.span.end;
        is_inside.then(|| gist(&self.trace[first.file].text[first.span.range()]))
    }
}

/// A statement without the words that every other one has too.
fn gist(code: &str) -> String {
    let mut code = code.lines().next().unwrap_or_default().trim_end_matches([';', '{', ' ', '\r']);
    if ["const ", "let ", "var "].iter().any(|keyword| code.starts_with(keyword)) {
        code = code.split_once(" = ").map_or(code, |(_, value)| value);
    }
    for noise in ["return ", "await ", "console."] {
        code = code.strip_prefix(noise).unwrap_or(code);
    }
    match before_callback(code) {
        Some(call) => excerpt(&format!("{call}…)"), CODE_WIDTH),
        None => excerpt(code, CODE_WIDTH),
    }
}

/// A line that ends by opening an arrow function, up to where that function begins.
fn before_callback(line: &str) -> Option<&str> {
    let head = line.strip_suffix("=>")?.trim_end();
    let before = match head.strip_suffix(')') {
        Some(parameters) => &parameters[..parameters.rfind('(')?],
        None => head.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_' || c == '$'),
    };
    let before = before.strip_suffix("async ").unwrap_or(before);
    before.trim_end().ends_with(['(', ',']).then_some(before)
}
