//! The tokens of LLVM IR. A token is a kind and a span: its text is never copied.

use std::borrow::Cow;

use logos::{Filter, Lexer, Logos};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\x00]+")]
#[logos(skip "\u{feff}")]
pub enum Lexeme {
    /// A keyword, another type, an opcode or an attribute: the parser tells which.
    #[regex(r"[a-zA-Z_][a-zA-Z0-9_]*")]
    Word,
    /// `ptr` or an integer type. Half of all words are these, and none of them need be tried as a keyword.
    #[regex(r"ptr|i[0-9]+", priority = 10)]
    CommonType,
    /// A block's label or a field's name, with its colon.
    #[regex(r#"([-a-zA-Z$._0-9]+|"[^"]*"):"#)]
    Label,
    #[regex(r#"%([-a-zA-Z$._][-a-zA-Z$._0-9]*|[0-9]+|"[^"]*")"#)]
    Local,
    #[regex(r#"@([-a-zA-Z$._][-a-zA-Z$._0-9]*|[0-9]+|"[^"]*")"#)]
    Global,
    #[regex(r#"\$([-a-zA-Z$._][-a-zA-Z$._0-9]*|"[^"]*")"#)]
    Comdat,
    #[regex(r"![-a-zA-Z$._\\][-a-zA-Z$._0-9\\]*")]
    MetadataName,
    #[regex(r"#[0-9]+")]
    AttributeGroup,
    #[regex(r"#[a-z_]+")]
    DebugRecord,
    #[regex(r"\^[0-9]+")]
    Summary,
    #[regex(r"-?[0-9]+")]
    #[regex(r"[us]0x[0-9a-fA-F]+")]
    Integer,
    #[regex(r"[-+]?[0-9]+\.[0-9]*([eE][-+]?[0-9]+)?")]
    #[regex(r"0x[KLMHR]?[0-9a-fA-F]+")]
    #[regex(r"[-+]?0x[0-9a-fA-F]+\.[0-9a-fA-F]*[pP][-+]?[0-9]+")]
    #[regex(r"[-+](inf|qnan|s?nan\(0x[0-9a-fA-F]+\))")]
    #[regex(r"f0x[0-9a-fA-F]+", priority = 10)]
    Float,
    #[regex(r#""[^"]*""#)]
    String,
    #[token("=")]
    Equals,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[token("*")]
    Star,
    #[token("|")]
    Bar,
    #[token("!")]
    Bang,
    #[token("...")]
    Ellipsis,
    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("<")]
    OpenAngle,
    #[token(">")]
    CloseAngle,
    /// Text that is no token. A comment is skipped, and is emitted as this only if it never ends.
    #[token(";", line_comment)]
    #[token("/*", block_comment)]
    // Were `-1-1-1-1…` many tokens, each would look along the whole run for a label's colon.
    #[regex(r"([a-zA-Z$_0-9]*[-.]){4}[-a-zA-Z$._0-9]*", priority = 0)]
    Stray,
    End,
}

fn line_comment(lexer: &mut Lexer<Lexeme>) -> Filter<()> {
    let rest = lexer.remainder().as_bytes();
    lexer.bump(memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
    Filter::Skip
}

fn block_comment(lexer: &mut Lexer<Lexeme>) -> Filter<()> {
    let end = lexer.remainder().find("*/");
    lexer.bump(end.map_or(lexer.remainder().len(), |end| end + 2));
    if end.is_some() { Filter::Skip } else { Filter::Emit(()) }
}

impl Lexeme {
    /// Describes the token for a message of the form "expected …".
    pub fn description(self) -> &'static str {
        match self {
            Self::Word => "a keyword",
            Self::CommonType => "a type",
            Self::Label => "a name with a colon",
            Self::Local => "a name that starts with `%`",
            Self::Global => "a name that starts with `@`",
            Self::Comdat => "a name that starts with `$`",
            Self::MetadataName => "a name that starts with `!`",
            Self::AttributeGroup => "an attribute group such as `#0`",
            Self::DebugRecord => "a debug record",
            Self::Summary => "a summary entry",
            Self::Integer => "an integer",
            Self::Float => "a floating-point number",
            Self::String => "a string in double quotes",
            Self::Equals => "`=`",
            Self::Comma => "`,`",
            Self::Colon => "`:`",
            Self::Star => "`*`",
            Self::Bar => "`|`",
            Self::Bang => "`!`",
            Self::Ellipsis => "`...`",
            Self::OpenParen => "`(`",
            Self::CloseParen => "`)`",
            Self::OpenBracket => "`[`",
            Self::CloseBracket => "`]`",
            Self::OpenBrace => "`{`",
            Self::CloseBrace => "`}`",
            Self::OpenAngle => "`<`",
            Self::CloseAngle => "`>`",
            Self::Stray => "a stray character",
            Self::End => "the end of the text",
        }
    }
}

/// Returns the bytes that a name or string stands for, without its quotes and with `\\` and `\0A` decoded.
pub fn unescape(text: &str) -> Cow<'_, [u8]> {
    let mut rest = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text).as_bytes();
    if !rest.contains(&b'\\') {
        return rest.into();
    }
    let digit = |byte: u8| char::from(byte).to_digit(16).map(|digit| digit as u8);
    let mut bytes = Vec::with_capacity(rest.len());
    loop {
        let (byte, length) = match *rest {
            [] => return bytes.into(),
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] if let (Some(high), Some(low)) = (digit(high), digit(low)) => {
                (high << 4 | low, 3)
            }
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}
