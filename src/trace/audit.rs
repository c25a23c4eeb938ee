//! What an audited run adds to its trace: the value of each expression in the user's files, and
//! what the hosts saw. It is far too large to keep, and is found by running again.

use std::ops::Range;
use std::sync::Arc;

use super::{EntryId, JobId, PlaceId, PromiseId, SiteId, StepId, Time};

#[derive(Debug, Default)]
pub struct Audit {
    pub sites: Vec<Site>,
    pub entries: Vec<Entry>,
    pub marks: Vec<Mark>,
}

/// An expression, a function or a block that reports each time it is evaluated.
#[derive(Clone, Debug)]
pub struct Site {
    pub operation: Operation,
    pub usage: Usage,
    pub clause: Clause,
    /// The nearest sites inside it.
    pub operands: Vec<SiteId>,
    /// The statement or function that it is part of.
    pub at: PlaceId,
    /// Where it stands in the code that ran, which may have been compiled from the user's.
    pub range: Range<usize>,
    /// The start of its text; for a write, of what is written to.
    pub text: String,
}

#[derive(Clone, Debug)]
pub enum Operation {
    /// A function starts. `given_to` is the call among whose arguments it is written.
    Enter {
        given_to: Option<SiteId>,
    },
    /// A round of a loop starts, with variables of its own.
    Round,
    Read(Target),
    Write(Target, Manner),
    /// A variable gets its first value.
    Bind(Binding, Origin),
    Call(Invocation),
    Await,
    /// An object literal, with each of its keys and values. A spread has no key.
    Build(Vec<(Option<Arc<str>>, SiteId)>),
    /// Any other expression.
    Compute,
}

#[derive(Clone, Debug)]
pub enum Target {
    Variable(Binding),
    Property { object: Option<SiteId>, key: Key },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Binding {
    pub name: Arc<str>,
    /// Tells the scopes of a program apart. A global has none.
    pub scope: Option<(PlaceId, usize)>,
}

#[derive(Clone, Debug)]
pub enum Key {
    Named(Arc<str>),
    Computed(Option<SiteId>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    Plain,
    /// `+=` and its kin, which read before they evaluate their right side.
    Compound,
    /// `??=` and its kin, which write only if they evaluate this right side.
    Logical(Option<SiteId>),
    /// `++` or `--`. This is what the variable holds beyond the expression's value.
    Count(f64),
    Delete,
}

#[derive(Clone, Debug)]
pub enum Origin {
    Initializer,
    Parameter,
    /// An item of a loop, or a part of a pattern, which may be a property of the `whole`.
    Part {
        whole: Option<SiteId>,
        key: Option<Arc<str>>,
    },
}

#[derive(Clone, Debug)]
pub struct Invocation {
    /// The last name of what is called.
    pub name: Arc<str>,
    pub receiver: Option<SiteId>,
    /// A function that is written in place has no site.
    pub arguments: Vec<Option<SiteId>>,
}

/// The innermost part of a `try` statement that a site stands in, within its own function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clause {
    None,
    /// `recovers`: it has a `catch` that does more than turn a throw into a rejection.
    Try {
        recovers: bool,
        has_finally: bool,
    },
    Catch,
}

/// What the code around an expression does with its value.
#[derive(Clone, Debug, PartialEq)]
pub enum Usage {
    /// It is a whole statement.
    Dropped,
    Returned,
    /// It is an argument, or is assigned.
    Passed,
    /// What follows from a falsy value, and from a truthy one.
    Tested([Branch; 2]),
    /// It is an operand of arithmetic or of an ordering, or goes into a template.
    Converted,
    /// It is compared, for equality, with something that is not a constant.
    Compared,
    /// Its property or method of this name is used; the name is empty if it is computed.
    Opened(Arc<str>),
    /// It is looped over, spread, or taken apart by a pattern.
    Unpacked,
    Other,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Branch {
    /// The code that the other outcome would have kept from running.
    pub governs: Range<usize>,
    /// The other outcome throws, and so would have stopped the callers too.
    pub governs_callers: bool,
}

/// One report of a site.
#[derive(Clone, Debug)]
pub struct Entry {
    pub site: SiteId,
    /// A call or an assignment that reads first reports twice, and this is the first time.
    pub is_beginning: bool,
    /// The start of the call whose code this is; for a start, of the call that made the function.
    /// The top level has none.
    pub call: Option<EntryId>,
    /// For a variable, the start of the call or round that it belongs to.
    pub scope: Option<EntryId>,
    pub value: Datum,
    /// An object as it was then, on one line. Only so many are kept.
    pub preview: Option<Box<str>>,
    pub when: When,
}

#[derive(Clone, Copy, Debug)]
pub struct When {
    pub step: StepId,
    pub time: Time,
    pub job: Option<JobId>,
    /// How many of the user's functions are on the stack.
    pub depth: u32,
    /// How many jobs and promises there have been.
    pub jobs: u32,
    pub promises: u32,
    /// The frame of `AsyncLocalStorage`.
    pub context: u32,
}

/// A value, as far as it takes to tell it from others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Datum {
    Undefined,
    Null,
    Bool(bool),
    /// The bits of an `f64`.
    Number(u64),
    /// Of a long text, only the start is kept, with a digest of the whole.
    Text(Arc<str>, u64),
    /// An object, a symbol or a bigint, by a number of its own.
    Object(u32, Species),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Species {
    Plain,
    Function,
    Promise(PromiseId),
    /// A node of the page.
    Node,
}

/// Something that a host saw. `runtime/audit/binding.d.ts` lists the kinds.
#[derive(Clone, Debug)]
pub struct Mark {
    pub kind: String,
    pub subject: Datum,
    pub detail: Datum,
    /// The last entry before it.
    pub after: Option<EntryId>,
    pub at: Option<PlaceId>,
    pub when: When,
}

impl Datum {
    pub fn number(number: f64) -> Self {
        Self::Number(number.to_bits())
    }

    pub fn text(text: &str) -> Self {
        const KEPT: usize = 200;
        let start = &text[..text.floor_char_boundary(KEPT)];
        let fold = |digest: u64, byte: u8| digest.wrapping_mul(131).wrapping_add(byte.into());
        Self::Text(start.into(), text[start.len()..].bytes().fold(0, fold))
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(bits) = self { Some(f64::from_bits(*bits)) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text, _) = self { Some(text) } else { None }
    }

    pub fn as_promise(&self) -> Option<PromiseId> {
        if let Self::Object(_, Species::Promise(promise)) = self { Some(*promise) } else { None }
    }

    pub fn is_object(&self) -> bool {
        matches!(self, Self::Object(..))
    }

    pub fn is_truthy(&self) -> bool {
        match self {
            Self::Undefined | Self::Null => false,
            Self::Bool(value) => *value,
            Self::Number(bits) => f64::from_bits(*bits).abs() > 0.0,
            Self::Text(text, _) => !text.is_empty(),
            Self::Object(..) => true,
        }
    }
}

impl std::ops::Index<SiteId> for Audit {
    type Output = Site;

    fn index(&self, id: SiteId) -> &Site {
        &self.sites[id.index()]
    }
}

impl std::ops::Index<EntryId> for Audit {
    type Output = Entry;

    fn index(&self, id: EntryId) -> &Entry {
        &self.entries[id.index()]
    }
}

/// Asks whether `test` would have gone the other way if `lever` had had this value.
#[derive(Clone, Debug)]
pub struct Pretence {
    pub lever: EntryId,
    pub value: Datum,
    /// For an object, as far as they are known.
    pub fields: Vec<(Arc<str>, Datum)>,
    pub test: EntryId,
}
