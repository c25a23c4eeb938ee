//! Which objects a file can get hold of, besides those that it makes itself.

use rustc_hash::FxHashSet;

use crate::syntax::tree::{Node, Syntax};
use crate::syntax::{evidence, names};

/// The built-ins that can be called without recording a step.
pub const QUIET_GLOBALS: &str = "Array BigInt Boolean Error Map Number Object RangeError RegExp \
    Set String Symbol TypeError WeakMap WeakSet isFinite isNaN parseFloat parseInt Float32Array \
    Float64Array Int8Array Int16Array Int32Array Uint8Array Uint16Array Uint32Array";

const OTHER_BUILT_INS: &str = "Date Infinity JSON Math NaN Promise Reflect arguments undefined";

/// Calling one of these, or a method of it, gives the program at most a timer.
const SIMPLE_HOSTS: &str = "clearImmediate clearInterval clearTimeout console performance process \
    queueMicrotask requestAnimationFrame setImmediate setInterval setTimeout";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Only the language's own objects, and timers.
    Language,
    /// Those of Node's modules too. Any of their methods may record a step, but no property does.
    NodeModules,
    /// The DOM, or another file's objects, where even a property may.
    Anything,
}

/// Each declared name, with the function or top level that declares it.
pub struct Bindings<'s>(FxHashSet<(&'s str, usize)>);

impl<'s> Bindings<'s> {
    pub fn of(syntax: &'s Syntax) -> Self {
        let binding = |name: Node<'s>| {
            let declaration = names::declaration(name)?;
            let is_outside = declaration.is_statement() && declaration.is_function();
            Some((name.text(), if is_outside { declaration } else { name }.owner().id))
        };
        Self(syntax.nodes().filter_map(binding).collect())
    }

    pub fn is_global(&self, name: Node<'s>) -> bool {
        let outwards = |owner: &Node<'s>| (!owner.is_root()).then(|| owner.owner());
        matches!(name.kind(), "identifier" | "shorthand_property_identifier")
            && !std::iter::successors(Some(name.owner()), outwards)
                .any(|owner| self.0.contains(&(name.text(), owner.id)))
    }

    /// Whether this is a global that is no part of the language.
    pub fn is_host(&self, name: Node<'s>) -> bool {
        self.is_global(name)
            && !listed(QUIET_GLOBALS, name.text())
            && !listed(OTHER_BUILT_INS, name.text())
    }

    /// What this one node brings within reach.
    pub fn reach(&self, node: Node<'s>) -> Reach {
        let loading = |loader| {
            if evidence::loads_node_module(loader) { Reach::NodeModules } else { Reach::Anything }
        };
        match node.kind() {
            "import_statement" => loading(node),
            "export_statement" | "import" => Reach::Anything,
            _ if !self.is_host(node) || node.parent().kind() == "import_specifier" => {
                Reach::Language
            }
            _ if node.text() == "require" => loading(node.parent()),
            _ if !listed(SIMPLE_HOSTS, node.text()) => Reach::Anything,
            _ if node.role() == "function" || node.parent().role() == "function" => Reach::Language,
            _ => Reach::NodeModules,
        }
    }
}

pub fn listed(list: &str, word: &str) -> bool {
    // Most words are not there, which a search finds out far sooner.
    list.contains(word) && list.split(' ').any(|item| item == word)
}
