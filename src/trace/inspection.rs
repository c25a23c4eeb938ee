//! What is too large to keep for every step, and is found by running again up to one.

/// The program's insides at one step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inspection {
    /// One per frame of the call stack, innermost first.
    pub scopes: Vec<Scope>,
    /// Only in the browser.
    pub page: Option<Page>,
    /// If earlier steps were asked for, each page that they had, with the moment that it came at.
    pub earlier_pages: Vec<(u32, Page)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scope {
    pub variables: Vec<Variable>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: String,
    /// A preview on one line; `None` for a binding that is not yet initialised.
    pub value: Option<String>,
    /// Properties, items or entries, to a bounded depth and number.
    pub children: Vec<Variable>,
    /// How many children were left out.
    pub more: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    /// The body as it is now: indented markup, one node a line.
    pub dom: Vec<String>,
    /// The visible text as last painted; `None` before the first paint.
    pub painted: Option<Vec<String>>,
    pub targets: Vec<ClickTarget>,
    /// A selector for each field that takes text.
    pub fields: Vec<String>,
}

/// An element that a click would reach a listener through.
#[derive(Clone, Debug, PartialEq)]
pub struct ClickTarget {
    /// A selector that `--click` accepts.
    pub selector: String,
    pub text: String,
}
