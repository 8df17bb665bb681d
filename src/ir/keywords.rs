//! Some enums have a keyword in the text of the IR for each variant.

/// Declares an enum with a keyword for each variant, so that the parser and the printer share one spelling.
macro_rules! keywords {
    ($(#[$doc:meta])* pub enum $name:ident { $($(#[$note:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($(#[$note])* $variant,)* }

        impl $crate::ir::Keyword for $name {
            const ALL: &'static [Self] = &[$(Self::$variant,)*];

            fn keyword(self) -> &'static str {
                match self { $(Self::$variant => $text,)* }
            }

            fn from_keyword(word: &str) -> Option<Self> {
                match word { $($text => Some(Self::$variant),)* _ => None }
            }
        }
    };
}
pub(crate) use keywords;

pub trait Keyword: Copy + 'static {
    const ALL: &'static [Self];
    fn keyword(self) -> &'static str;
    fn from_keyword(word: &str) -> Option<Self>;
}
