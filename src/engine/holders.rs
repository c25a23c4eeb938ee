//! Containers for the host's state that may hold JavaScript values.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rquickjs::JsLifetime;

/// A map whose values may hold the engine's own, in state that derives `JsLifetime`.
#[derive(Clone, Debug)]
pub struct Table<K, V>(BTreeMap<K, V>);

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K, V> std::ops::Deref for Table<K, V> {
    type Target = BTreeMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K, V> std::ops::DerefMut for Table<K, V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

// SAFETY: the keys hold no lifetime, and the values change only in theirs.
unsafe impl<'js, K: 'static, V: JsLifetime<'js>> JsLifetime<'js> for Table<K, V> {
    type Changed<'to> = Table<K, V::Changed<'to>>;
}

/// Lets the engine keep shared, mutable state that holds its values, and drop it in time.
pub struct Shared<T>(pub Rc<RefCell<T>>);

// SAFETY: `Changed` differs from `Self` only as `T::Changed` differs from `T`: in the lifetime.
unsafe impl<'js, T: JsLifetime<'js>> JsLifetime<'js> for Shared<T> {
    type Changed<'to> = Shared<T::Changed<'to>>;
}
