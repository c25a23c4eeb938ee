//! What things are called: functions, callbacks and declared variables.

use super::tree::Node;

/// The longest member path that is still a name, such as `this.queue.flush`.
const MAX_PATH: usize = 4;

/// A function's name as JavaScript infers it. A class's methods are `Class.method`.
pub fn function_name(function: Node) -> Option<String> {
    let name = own_name(function)?;
    let body = function.parent();
    let class = (body.kind() == "class_body").then(|| own_name(body.parent())).flatten();
    Some(match class {
        Some(class) if name == "constructor" => format!("new {class}"),
        Some(class) => format!("{class}.{name}"),
        None => name.to_owned(),
    })
}

/// The name of an argument that is a named function, a variable or a member path.
pub fn callback_name(argument: Node) -> Option<String> {
    let argument = argument.unwrapped();
    if argument.is_function() {
        return function_name(argument);
    }
    let bound = argument.field("function").filter(|_| argument.kind() == "call_expression");
    let bound = bound.filter(|callee| callee.field("property").is_some_and(|p| p.text() == "bind"));
    let target = bound.and_then(|callee| callee.field("object")).unwrap_or(argument);
    Some(path(target)?.join("."))
}

/// The names in `a.b.c`.
pub fn path<'s>(mut node: Node<'s>) -> Option<Vec<&'s str>> {
    let mut names = Vec::new();
    while node.kind() == "member_expression" && names.len() < MAX_PATH {
        names.push(node.field("property")?.text());
        node = node.field("object")?;
    }
    if !matches!(node.kind(), "identifier" | "this") {
        return None;
    }
    names.push(node.text());
    names.reverse();
    Some(names)
}

pub fn is_binding(node: Node) -> bool {
    declaration(node).is_some()
}

/// In doubt, yes.
pub fn is_assigned(name: Node) -> bool {
    let node = name.with_parentheses();
    let parent = node.parent().kind();
    node.kind().ends_with("pattern")
        || parent.ends_with("pattern")
        || parent == "update_expression"
        || node.role() == "left" && parent != "binary_expression"
}

/// Whether this is a variable's name, as in `a` or `{ a }`.
pub fn is_variable(node: Node) -> bool {
    node.kind() == "identifier" || node.kind().starts_with("shorthand")
}

/// What declares this name: a declarator, parameter list, function, class, loop, `catch` or import.
pub fn declaration(name: Node) -> Option<Node> {
    if !matches!(name.kind(), "identifier" | "shorthand_property_identifier_pattern") {
        return None;
    }
    let mut node = name;
    loop {
        let parent = node.parent();
        let declares = match (parent.kind(), node.role()) {
            ("object_pattern" | "array_pattern" | "rest_pattern", _)
            | ("pair_pattern", "value")
            | ("assignment_pattern" | "object_assignment_pattern", "left") => {
                node = parent;
                continue;
            }
            ("formal_parameters" | "import_clause" | "namespace_import", _) => true,
            ("import_specifier", role) => role == "alias" || parent.field("alias").is_none(),
            ("for_in_statement", "left") => parent.field("kind").is_some(),
            ("export_specifier", _) => false,
            (_, role) => matches!(role, "name" | "parameter"),
        };
        return declares.then_some(parent);
    }
}

/// The name written on a function or class, or on what it is assigned to.
pub fn own_name<'s>(definition: Node<'s>) -> Option<&'s str> {
    if let Some(name) = definition.field("name") {
        return Some(name.unquoted());
    }
    let value = definition.with_parentheses();
    let holder = value.parent();
    let target = match (holder.kind(), value.role()) {
        ("variable_declarator", "value") => holder.field("name")?,
        ("pair", "value") => holder.field("key")?,
        ("field_definition", "value") => holder.field("property")?,
        ("export_statement", "value") => return Some("default"),
        (kind, "right") if kind.contains("assignment") => holder.field("left")?,
        _ => return None,
    };
    match target.kind() {
        // JavaScript leaves this function nameless, but every debugger calls it so.
        "member_expression" => Some(target.field("property")?.text()),
        "string" => Some(target.unquoted()),
        _ => target.is_leaf().then(|| target.text()),
    }
}
