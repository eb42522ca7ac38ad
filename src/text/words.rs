//! What can go into a [`Text`](super::Text).

use std::fmt::{Arguments, Write};

/// `Display` would do, but a map has dozens of pieces, and a plain string needs no formatter.
pub trait Words {
    fn push_to(&self, out: &mut String);
}

impl Words for str {
    fn push_to(&self, out: &mut String) {
        out.push_str(self);
    }
}

impl Words for String {
    fn push_to(&self, out: &mut String) {
        out.push_str(self);
    }
}

impl Words for Arguments<'_> {
    fn push_to(&self, out: &mut String) {
        out.write_fmt(*self).expect("a String accepts any write");
    }
}

impl Words for u8 {
    fn push_to(&self, out: &mut String) {
        format_args!("{self}").push_to(out);
    }
}

impl<T: Words + ?Sized> Words for &T {
    fn push_to(&self, out: &mut String) {
        (**self).push_to(out);
    }
}
