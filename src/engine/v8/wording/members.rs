//! The messages for a variable or a member that cannot be changed.

use rquickjs::Value;

use super::{Failure, between};
use crate::engine::v8::values::{is_nullish, shown, type_of};
use crate::syntax::tree::Node;

pub(super) fn cannot_change(failure: &Failure) -> Option<String> {
    let Failure { message, values, .. } = *failure;
    if let Some(name) = between(message, "'{}' is read-only") {
        return not_writable(failure, name);
    }
    if let Some(reworded) = about_private_field(failure) {
        return Some(reworded);
    }
    let member = failure.spot?.changed_members().next()?;
    let key = || key_of(member, failure);
    let object = || values.operand(member.field("object")?);
    Some(match message {
        "invalid array length" if failure.runtime.is_browser() && key()? == "length" => {
            "Failed to set the 'length' property on 'Array': Invalid array length".to_owned()
        }
        "object is not extensible" => not_extensible(&key()?),
        "could not delete property" if object()?.is_proxy() => {
            format!("'deleteProperty' on proxy: trap returned falsish for property '{}'", key()?)
        }
        "could not delete property" => {
            format!("Cannot delete property '{}' of {}", key()?, shown(&object()?)?)
        }
        "no setter for property" => {
            let owner = object().and_then(|it| shown(&it)).map(|it| format!(" of {it}"));
            format!(
                "Cannot set property {}{} which has only a getter",
                key()?,
                owner.unwrap_or_default()
            )
        }
        "revoked proxy" if object()?.is_proxy() => {
            revoked(if member.parent().has_token("delete") { "deleteProperty" } else { "set" })
        }
        "proxy: cannot set property" => {
            format!("'set' on proxy: trap returned falsish for property '{}'", key()?)
        }
        "not an object" => match (key(), object()) {
            (Some(key), Some(object)) if object.is_string() && key.parse::<u32>().is_ok() => {
                read_only(&key, &object)?
            }
            (Some(key), Some(object)) if !object.is_object() => {
                format!(
                    "Cannot create property '{key}' on {} '{}'",
                    type_of(&object),
                    shown(&object)?
                )
            }
            _ => "Cannot create a property on a primitive value".to_owned(),
        },
        _ => return None,
    })
}

/// The engine has one message for a constant and for a property.
fn not_writable(failure: &Failure, name: &str) -> Option<String> {
    if name.starts_with('#') {
        return Some(format!("Private method '{name}' is not writable"));
    }
    if matches!(name, "NaN" | "undefined" | "Infinity") && failure.spot?.assigns(name) {
        return Some(format!("Cannot assign to read only property '{name}' of object '#<Object>'"));
    }
    let may_be_it = |member: &Node| key_of(*member, failure).is_none_or(|key| key == name);
    match failure.spot.and_then(|spot| spot.changed_members().find(may_be_it)) {
        Some(member) if !failure.spot?.assigns(name) => {
            read_only(name, &failure.values.operand(member.field("object")?)?)
        }
        _ => Some("Assignment to constant variable.".to_owned()),
    }
}

fn about_private_field(failure: &Failure) -> Option<String> {
    let spot = failure.spot?;
    let is_written = |field: &str| {
        spot.changed_members().any(|it| key_of(it, failure).as_deref() == Some(field))
    };
    if failure.message == "not an object" {
        let member = spot.private_member()?;
        let field = member.field("property")?.text();
        let object = failure.values.operand(member.field("object")?).filter(is_nullish);
        let object = object.and_then(|it| shown(&it)).unwrap_or("a primitive value".to_owned());
        let (verb, doing) =
            if is_written(field) { ("set", "setting") } else { ("read", "reading") };
        return Some(format!("Cannot {verb} properties of {object} ({doing} '{field}')"));
    }
    let field = between(failure.message, "private class field '{}' does not exist")?;
    is_written(field).then(|| {
        format!("Cannot write private member {field} to an object whose class did not declare it")
    })
}

fn key_of(member: Node, failure: &Failure) -> Option<String> {
    match member.field("property") {
        Some(name) => Some(name.text().to_owned()),
        None => shown(&failure.values.operand(member.field("index")?)?),
    }
}

pub fn read_only(key: &str, object: &Value) -> Option<String> {
    let (kind, text) = (type_of(object), shown(object)?);
    Some(format!("Cannot assign to read only property '{key}' of {kind} '{text}'"))
}

pub(super) fn revoked(trap: &str) -> String {
    format!("Cannot perform '{trap}' on a proxy that has been revoked")
}

pub(super) fn not_extensible(key: &str) -> String {
    format!("Cannot add property {key}, object is not extensible")
}
