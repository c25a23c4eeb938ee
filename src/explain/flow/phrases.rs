//! Calls, values and expressions in a sentence.

use super::{AccessId, CallId, Cell, Flow, Key};
use crate::explain::excerpt;
use crate::explain::findings::Beat;
use crate::tr;
use crate::trace::EntryId;
use crate::trace::audit::{Datum, Mark, Species};

const VALUE_WIDTH: usize = 40;
const ARGUMENT_WIDTH: usize = 24;
const CODE_WIDTH: usize = 40;
const ARGUMENTS_SHOWN: usize = 2;

impl Flow<'_> {
    pub fn beat(&self, entry: EntryId, text: String) -> Beat {
        let site = self.site(entry);
        Beat { step: self[entry].when.step, at: Some(site.at), focus: site.text.clone(), text }
    }

    pub fn beat_of_mark(&self, mark: &Mark, text: String) -> Beat {
        Beat { step: mark.when.step, at: mark.at, focus: String::new(), text }
    }

    /// An expression as it is written.
    pub fn code(&self, entry: EntryId) -> String {
        format!("`{}`", excerpt(&self.site(entry).text, CODE_WIDTH))
    }

    /// What an access reads or writes, as the code calls it.
    pub fn cell_phrase(&self, access: AccessId) -> String {
        let (entry, lang) = (self[access].entry, self.narrator.lang);
        match (&self[self[access].cell], self.receiver(entry)) {
            (Cell::File(path), _) => {
                let name = excerpt(
                    path.as_text().and_then(|it| it.rsplit('/').next()).unwrap_or("?"),
                    VALUE_WIDTH,
                );
                tr!(lang, "the file {name}", "文件 {name} ")
            }
            (Cell::Member(_, Key::Entry(key)), Some(holder)) if self[access].shown_by.is_some() => {
                let (key, holder) = (datum_text(key, ARGUMENT_WIDTH), self.code(holder));
                tr!(lang, "the entry {key} of {holder}", " {holder} 里的 {key} ")
            }
            (Cell::Member(_, Key::Property(key)), _)
                if self[access].shown_by.is_some_and(|it| it != entry)
                    && key.as_text().is_some() =>
            {
                let holder = self.argument(entry, 0).unwrap_or(entry);
                let path =
                    format!("{}.{}", self.site(holder).text, key.as_text().unwrap_or_default());
                let path = excerpt(&path, CODE_WIDTH);
                tr!(lang, "`{path}`", " `{path}` ")
            }
            (_, holder) => {
                let code = self.code(holder.unwrap_or(entry));
                tr!(lang, "{code}", " {code} ")
            }
        }
    }

    /// The value that an access found or left, if it is known.
    pub fn held(&self, access: AccessId) -> Option<String> {
        let access = &self[access];
        match access.shown_by {
            Some(entry) => Some(self.value_text(entry, VALUE_WIDTH)),
            None => Some(datum_text(access.value.as_ref()?, VALUE_WIDTH)),
        }
    }

    pub fn shown(&self, entry: EntryId) -> String {
        self.value_text(entry, VALUE_WIDTH)
    }

    pub fn datum_text(datum: &Datum) -> String {
        datum_text(datum, VALUE_WIDTH)
    }

    /// A call with its arguments, such as `deposit(50)`, if its function has a name.
    pub fn call_label(&self, call: CallId) -> Option<String> {
        let name = self.narrator.name(self.trace[self.function(call)?].name?);
        let is_data = |it: &&EntryId| {
            !matches!(self.value(**it), Datum::Undefined | Datum::Object(_, Species::Function))
        };
        let mut arguments: Vec<_> = self[call]
            .parameters
            .iter()
            .filter(is_data)
            .take(ARGUMENTS_SHOWN + 1)
            .map(|&it| self.value_text(it, ARGUMENT_WIDTH))
            .collect();
        arguments.get_mut(ARGUMENTS_SHOWN).into_iter().for_each(|more| *more = "…".into());
        Some(format!("{}({})", name.rsplit('.').next().unwrap_or(&name), arguments.join(", ")))
    }

    /// The nearest call around an entry that has a name, or else its function.
    pub fn actor(&self, entry: EntryId) -> String {
        let call = self.call_of(entry);
        self.named_within(call, CallId::TOP).unwrap_or_else(|| self.function_phrase(call))
    }

    /// Tells apart the calls that two entries belong to.
    pub fn rivals(&self, entries: [EntryId; 2]) -> [String; 2] {
        let (lang, common) = (self.narrator.lang, self.common_call(entries[0], entries[1]));
        let calls = entries.map(|it| self.call_of(it));
        let labels = calls.map(|it| self.named_within(it, common));
        let branches = entries.map(|it| self.branch(common, it));
        let [one, other] = branches.map(|it| it.and_then(|it| self.function(it)));
        let is_alike = one == other || self.function(calls[0]) == self.function(calls[1]);
        let began = |index: usize| branches[index].map(|it| (self[it].fork.after, self[it].start));
        [0, 1].map(|index| {
            let nth = if (began(index), entries[index]) < (began(1 - index), entries[1 - index]) {
                lang.pick("first", "第一次")
            } else {
                lang.pick("second", "第二次")
            };
            match &labels[index] {
                Some(label) if labels[0] != labels[1] => tr!(lang, "{label}", " {label} "),
                Some(label) => tr!(lang, "the {nth} {label}", "{nth} {label} "),
                None if is_alike => tr!(lang, "the {nth} call", "{nth}调用"),
                None => self.function_phrase(calls[index]),
            }
        })
    }

    pub fn function_phrase(&self, call: CallId) -> String {
        match self.function(call) {
            Some(function) => self.narrator.function_phrase(function),
            None => tr!(self.narrator.lang, "the script", "脚本"),
        }
    }

    fn named_within(&self, call: CallId, outer: CallId) -> Option<String> {
        // A function's own maker says more about it than whoever happened to call it back.
        let makers =
            std::iter::successors(Some(call), |&it| (it != CallId::TOP).then(|| self[it].maker));
        let is_inside = |it: &CallId| *it != outer && self.is_within(*it, outer);
        let mut around =
            makers.take_while(is_inside).chain(self.lineage(call).take_while(is_inside));
        around.find_map(|it| self.call_label(it))
    }

    fn value_text(&self, entry: EntryId, width: usize) -> String {
        match &self[entry].preview {
            Some(preview) => excerpt(preview, width),
            None => datum_text(self.value(entry), width),
        }
    }
}

fn datum_text(datum: &Datum, width: usize) -> String {
    match datum {
        Datum::Undefined => "undefined".into(),
        Datum::Null => "null".into(),
        Datum::Bool(truth) => truth.to_string(),
        Datum::Number(bits) => f64::from_bits(*bits).to_string().replace("inf", "Infinity"),
        Datum::Text(text, _) => format!("'{}'", excerpt(text, width - 2)),
        Datum::Object(_, Species::Function) => "[Function]".into(),
        Datum::Object(_, Species::Promise(_)) => "Promise {…}".into(),
        Datum::Object(..) => "{…}".into(),
    }
}
