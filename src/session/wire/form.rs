//! How a trace's values turn into their stored forms and back.

use std::num::NonZeroU32;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::trace::{
    FactId, FileId, FrameId, JobId, PlaceId, PromiseId, StepId, TextId, Time, TimingId,
};

pub trait Wire: Sized {
    type Form: Serialize + DeserializeOwned;

    fn pack(&self, coder: &mut Coder) -> Self::Form;
    fn unpack(form: Self::Form, coder: &mut Coder) -> Self;
}

/// An id or a time is stored as its distance from the last of its kind, which makes the rounds of
/// a loop alike, and so compresses well.
#[derive(Default)]
pub struct Coder {
    time: Column,
    pub facts: Column,
    pub files: Column,
    pub frames: Column,
    pub jobs: Column,
    pub places: Column,
    pub promises: Column,
    pub steps: Column,
    pub texts: Column,
    pub timings: Column,
    /// The strings that are not among the trace's texts. They stay readable, outside the tables.
    pub strings: Vec<String>,
}

#[derive(Default)]
pub struct Column {
    last: u64,
    /// How long a table must be to have every row that was named.
    pub rows_named: u64,
}

impl Coder {
    pub fn reading(strings: Vec<String>) -> Self {
        Self { strings, ..Self::default() }
    }
}

impl Column {
    fn distance_to(&mut self, value: u64) -> i64 {
        let distance = value.wrapping_sub(self.last) as i64;
        self.advance(distance);
        distance
    }

    fn advance(&mut self, distance: i64) -> u64 {
        self.last = self.last.wrapping_add_signed(distance);
        self.rows_named = self.rows_named.max(self.last.saturating_add(1));
        self.last
    }
}

macro_rules! ids {
    ($($id:ident in $column:ident),*) => {$(
        impl Wire for $id {
            type Form = i64;

            fn pack(&self, coder: &mut Coder) -> i64 {
                coder.$column.distance_to(self.index() as u64)
            }

            fn unpack(distance: i64, coder: &mut Coder) -> Self {
                Self::new(coder.$column.advance(distance) as usize)
            }
        }
    )*};
}

ids!(
    FactId in facts, FileId in files, FrameId in frames, JobId in jobs, PlaceId in places,
    PromiseId in promises, StepId in steps, TextId in texts, TimingId in timings
);

macro_rules! as_they_are {
    ($($plain:ty),*) => {$(
        impl Wire for $plain {
            type Form = Self;

            fn pack(&self, _: &mut Coder) -> Self {
                *self
            }

            fn unpack(form: Self, _: &mut Coder) -> Self {
                form
            }
        }
    )*};
}

as_they_are!(bool, u8, u16, u32, u64, i32, NonZeroU32);

impl Wire for Time {
    type Form = i64;

    fn pack(&self, coder: &mut Coder) -> i64 {
        coder.time.distance_to(self.0)
    }

    fn unpack(distance: i64, coder: &mut Coder) -> Self {
        Self(coder.time.advance(distance))
    }
}

/// By its bits, since JSON has no NaN.
impl Wire for f32 {
    type Form = u32;

    fn pack(&self, _: &mut Coder) -> u32 {
        self.to_bits()
    }

    fn unpack(bits: u32, _: &mut Coder) -> Self {
        Self::from_bits(bits)
    }
}

impl Wire for String {
    type Form = usize;

    fn pack(&self, coder: &mut Coder) -> usize {
        coder.strings.push(self.clone());
        coder.strings.len() - 1
    }

    fn unpack(index: usize, coder: &mut Coder) -> Self {
        coder.strings.get_mut(index).map(std::mem::take).unwrap_or_default()
    }
}

impl<T: Wire> Wire for Option<T> {
    type Form = Option<T::Form>;

    fn pack(&self, coder: &mut Coder) -> Self::Form {
        self.as_ref().map(|value| value.pack(coder))
    }

    fn unpack(form: Self::Form, coder: &mut Coder) -> Self {
        form.map(|form| T::unpack(form, coder))
    }
}

impl<T: Wire> Wire for Vec<T> {
    type Form = Vec<T::Form>;

    fn pack(&self, coder: &mut Coder) -> Self::Form {
        self.iter().map(|row| row.pack(coder)).collect()
    }

    fn unpack(form: Self::Form, coder: &mut Coder) -> Self {
        form.into_iter().map(|form| T::unpack(form, coder)).collect()
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    type Form = (A::Form, B::Form);

    fn pack(&self, coder: &mut Coder) -> Self::Form {
        (self.0.pack(coder), self.1.pack(coder))
    }

    fn unpack((a, b): Self::Form, coder: &mut Coder) -> Self {
        (A::unpack(a, coder), B::unpack(b, coder))
    }
}

/// Stores a struct as an array of its fields, in the order given here.
macro_rules! row {
    ($name:ident as $form:ident { $($(#[$meta:meta])* $field:ident: $kind:ty),* $(,)? }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $form($($(#[$meta])* <$kind as Wire>::Form),*);

        impl Wire for $name {
            type Form = $form;

            fn pack(&self, coder: &mut Coder) -> $form {
                $form($(self.$field.pack(coder)),*)
            }

            fn unpack($form($($field),*): $form, coder: &mut Coder) -> Self {
                Self { $($field: <$kind>::unpack($field, coder)),* }
            }
        }
    };
}

/// Stores an enum by the tags given here.
macro_rules! variants {
    ($name:ident as $form:ident { $(
        $tag:literal => $variant:ident
            $(($($item:ident: $item_kind:ty),*))?
            $({ $($field:ident: $kind:ty),* $(,)? })?
    ),* $(,)? }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $form {$(
            #[serde(rename = $tag)]
            $variant $(($(<$item_kind as Wire>::Form),*))? $({ $($field: <$kind as Wire>::Form),* })?
        ),*}

        #[allow(unused_variables, reason = "variants without fields need no coder")]
        impl Wire for $name {
            type Form = $form;

            fn pack(&self, coder: &mut Coder) -> $form {
                match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => $form::$variant
                        $(($($item.pack(coder)),*))? $({ $($field: $field.pack(coder)),* })?
                ),*}
            }

            fn unpack(form: $form, coder: &mut Coder) -> Self {
                match form {$(
                    $form::$variant $(($($item),*))? $({ $($field),* })? => Self::$variant
                        $(($(<$item_kind>::unpack($item, coder)),*))?
                        $({ $($field: <$kind>::unpack($field, coder)),* })?
                ),*}
            }
        }
    };
}

pub(super) use {row, variants};
