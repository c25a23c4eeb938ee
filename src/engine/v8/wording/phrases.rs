//! The messages that need nothing but the engine's own.

const SUPER_FIRST: &str = "Must call super constructor in derived class before accessing 'this' or returning from derived constructor";

/// The engine's message and V8's. `{}` stands for the same text in both.
pub const PHRASES: &[(&str, &str)] = &[
    (
        "cannot read property '{}' of undefined",
        "Cannot read properties of undefined (reading '{}')",
    ),
    ("cannot read property '{}' of null", "Cannot read properties of null (reading '{}')"),
    ("cannot set property '{}' of undefined", "Cannot set properties of undefined (setting '{}')"),
    ("cannot set property '{}' of null", "Cannot set properties of null (setting '{}')"),
    ("this is not initialized", SUPER_FIRST),
    ("{} is not initialized", "Cannot access '{}' before initialization"),
    ("'this' can be initialized only once", "Super constructor may only be called once"),
    ("undefined private field '{}'", "Private field '{}' must be declared in an enclosing class"),
    ("redeclaration of '{}'", "Identifier '{}' has already been declared"),
    (
        "private class field '{}' does not exist",
        "Cannot read private member {} from an object whose class did not declare it",
    ),
    (
        "derived class constructor must return an object or undefined",
        "Derived constructors may only return object or undefined",
    ),
    ("promise self resolution", "Chaining cycle detected for promise #<Promise>"),
    ("cannot invoke a running generator", "Generator is already running"),
    ("iterator must return an object", "Iterator result is not an object"),
    ("iterator does not have a throw method", "The iterator does not provide a 'throw' method."),
    ("resolving function is not callable", "Promise resolve or reject function is not callable"),
    ("not a Date object", "this is not a Date object."),
    ("out of bound", "Offset is outside the bounds of the DataView"),
    ("invalid array index: {}", "Invalid index : {}"),
    ("bad normalization form", "The normalization form should be one of NFC, NFD, NFKC, NFKD."),
    (
        "operand 'prototype' property is not an object",
        "Function has non-object prototype in instanceof check",
    ),
    (
        "invalid property access",
        "'caller', 'callee', and 'arguments' properties may not be accessed on strict mode functions or the arguments objects for calls to them",
    ),
    ("invalid array length", "Invalid array length"),
    ("invalid array buffer length", "Array buffer allocation failed"),
    ("invalid string length", "Invalid string length"),
    ("string too long", "Invalid string length"),
    ("empty array", "Reduce of empty array with no initial value"),
    ("Date value is NaN", "Invalid time value"),
    ("BigInt division by zero", "Division by zero"),
    ("BigInt negative exponent", "Exponent must be positive"),
    (
        "BigInt operands are forbidden for >>>",
        "BigInts have no unsigned right shift, use >> instead",
    ),
    ("BigInt is too large to allocate", "Maximum BigInt size exceeded"),
    ("bigint argument with unary +", "Cannot convert a BigInt value to a number"),
    ("BigInt are forbidden in JSON.stringify", "Do not know how to serialize a BigInt"),
    ("cannot convert symbol to {}", "Cannot convert a Symbol value to a {}"),
    ("toPrimitive", "Cannot convert object to primitive value"),
    ("cannot convert to object", "Cannot convert undefined or null to object"),
    ("invalid value used as WeakMap key", "Invalid value used as weak map key"),
    ("invalid value used as WeakSet key", "Invalid value used in weak set"),
    ("expecting hex digit", "URI malformed"),
    ("malformed UTF-8", "URI malformed"),
    ("circular prototype chain", "Cyclic __proto__ value"),
    ("'{}' is read-only", "Cannot assign to read only property '{}'"),
    ("revoked proxy", "Cannot perform an operation on a proxy that has been revoked"),
    ("too many arguments in function call (only {} allowed)", "Maximum call stack size exceeded"),
];

pub const NODE10_PHRASES: &[(&str, &str)] = &[
    ("cannot read property {}", "Cannot read property {}"),
    ("cannot set property {}", "Cannot set property {}"),
    ("this is not initialized", SUPER_FIRST),
    ("{} is not initialized", "{} is not defined"),
];
