//! What a function is run on, and how a user writes it: `7`, `[1, 2, 3]`, `"text"`, `poison`.

use super::program::{Pointee, Program, Static};
use super::random::Random;
use super::shape::Shape;
use crate::ir::{Datum, sign_extend, truncate};

const MOST_ITEMS: usize = 1 << 20;
const MOST_NESTING: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    pub arguments: Vec<Argument>,
    /// Chooses what declared functions return. Unless it is zero, it also sets some global variables.
    pub seed: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    Scalar(Datum),
    /// A vector, a struct or an array, by value.
    Members(Vec<Argument>),
    /// A pointer to new memory that holds these items.
    Array(Shape, Vec<Argument>),
    /// The same pointer as an earlier argument.
    SameAs(usize),
}

impl Argument {
    pub(super) const NULL: Self = Self::Scalar(Datum::Bits(0));

    pub(super) fn string(bytes: impl IntoIterator<Item = u8>) -> Self {
        let bytes = bytes.into_iter().chain([0]);
        Self::Array(Shape::Int(8), bytes.map(|byte| Self::Scalar(Datum::Bits(byte.into()))).collect())
    }

    pub(super) fn bits(&self) -> Option<u128> {
        match self {
            Self::Scalar(value) => value.bits(),
            _ => None,
        }
    }
}

impl Input {
    /// What a variable that other modules could write to holds in place of its initializer.
    pub(super) fn value_of<'a>(&self, variable: &'a Static) -> Option<(&'a Shape, Datum)> {
        let shape = variable.number.as_ref().filter(|_| self.seed != 0 && variable.is_input)?;
        let mut random = Random(self.seed.into()).with_text(&variable.name);
        let bound = if shape.width() <= 8 { 2 } else { 8 };
        (!random.one_in(3)).then(|| (shape, shape.number(random.below(bound) as i64)))
    }
}

impl Program {
    /// What `main` gets from a command line with no arguments. `None` for any other parameters.
    pub fn plain_input(&self) -> Option<Input> {
        let list = |items| Argument::Array(self.memory.pointer.clone(), items);
        let arguments = self.parameters().iter().enumerate().map(|(index, it)| match (index, &it.shape) {
            _ if !self.is_main() => None,
            (0, Shape::Int(_)) => Some(Argument::Scalar(Datum::Bits(1))),
            (1, Shape::Pointer(_)) => Some(list(vec![Argument::string(*b"program"), Argument::NULL])),
            (2, Shape::Pointer(_)) => Some(list(vec![Argument::NULL])),
            _ => None,
        });
        Some(Input { arguments: arguments.collect::<Option<_>>()?, seed: 0 })
    }

    /// The argument for one parameter.
    pub fn read_argument(&self, index: usize, text: &str) -> Result<Argument, String> {
        let mut reader = Reader { program: self, rest: text, items: 0 };
        let argument = reader.argument(index)?;
        reader.end().and(Ok(argument))
    }

    /// All the arguments, with commas between them.
    #[cfg(not(target_family = "wasm"))]
    pub fn read_arguments(&self, text: &str) -> Result<Vec<Argument>, String> {
        let mut reader = Reader { program: self, rest: text, items: 0 };
        let mut arguments = Vec::new();
        for (index, name) in self.parameter_names.iter().enumerate().take(self.parameters().len()) {
            if index > 0 && !reader.eat(",") && !reader.rest.is_empty() {
                return Err(reader.expected("`,`"));
            }
            arguments.push(reader.argument(index).map_err(|problem| format!("for {name}: {problem}"))?);
        }
        reader.end().and(Ok(arguments))
    }
}

struct Reader<'a> {
    program: &'a Program,
    rest: &'a str,
    items: usize,
}

impl<'a> Reader<'a> {
    fn argument(&mut self, index: usize) -> Result<Argument, String> {
        let Program { parameter_names, pointees, .. } = self.program;
        let parameters = self.program.parameters();
        let shape = &parameters.get(index).ok_or("there is no such parameter")?.shape;
        if !shape.is_pointer() || !self.rest.trim_start().starts_with('%') {
            return self.value(shape, Some(&pointees[index]), 0);
        }
        let name = self.word();
        let same = (0..index).find(|&it| *parameter_names[it] == *name && parameters[it].shape.is_pointer());
        same.map(Argument::SameAs).ok_or(format!("{name} is no earlier pointer parameter"))
    }

    fn value(&mut self, shape: &Shape, pointee: Option<&Pointee>, depth: usize) -> Result<Argument, String> {
        if depth > MOST_NESTING {
            return Err(format!("this is nested more than {MOST_NESTING} levels deep"));
        }
        if self.eat("poison") {
            return Ok(Argument::Scalar(shape.fill(&mut |_| Datum::Poison)));
        }
        if self.eat("undef") {
            return Ok(Argument::Scalar(shape.fill(&mut |scalar| Datum::undef(scalar.width()))));
        }
        match shape {
            Shape::Pointer(_) if self.eat("null") => Ok(Argument::NULL),
            Shape::Pointer(_) if self.eat("\"") => self.string(),
            Shape::Pointer(_) if depth == 0 || !self.rest.starts_with(|it: char| it.is_ascii_digit()) => {
                self.array(pointee, depth)
            }
            _ if shape.is_scalar() => self.number(shape).map(|bits| Argument::Scalar(Datum::Bits(bits))),
            _ => {
                let (open, close) = if matches!(shape, Shape::Vector(..)) { ("<", ">") } else { ("{", "}") };
                let mut members = Vec::new();
                self.expect(open)?;
                for member in shape.members() {
                    if !members.is_empty() {
                        self.expect(",")?;
                    }
                    members.push(self.value(member, None, depth + 1)?);
                }
                self.expect(close).and(Ok(Argument::Members(members)))
            }
        }
    }

    /// `[1, 2, 3]`, `[1..100]` or `[0; 100]`, after the type of the items if the guess is wrong.
    fn array(&mut self, pointee: Option<&Pointee>, depth: usize) -> Result<Argument, String> {
        let pointer = &self.program.memory.pointer;
        let named = [("ptr", pointer.clone()), ("float", Shape::Float(32)), ("double", Shape::Float(64))];
        let integers = [1, 8, 16, 32, 64, 128].map(|width| (format!("i{width}"), Shape::Int(width)));
        let mut types = named.map(|(name, shape)| (name.to_owned(), shape)).into_iter().chain(integers).rev();
        let stated = types.find(|(name, _)| self.eat(name)).map(|(_, shape)| shape);
        if !self.eat("[") {
            return Err(self.expected("an array such as [1, 2, 3], a \"string\" or null"));
        }
        let element = match stated {
            Some(element) => element,
            None if self.rest.trim_start().starts_with(['[', '"']) => pointer.clone(),
            None => pointee.map_or(Shape::Int(32), Pointee::element),
        };
        let mut items = Vec::new();
        while !self.eat("]") {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.expected("`,` or `]`"));
            }
            let item = self.value(&element, pointee.and_then(|it| it.inner.as_deref()), depth + 1)?;
            match item.bits() {
                Some(first) if matches!(element, Shape::Int(_)) && self.eat("..") => {
                    let [first, last] =
                        [first, self.number(&element)?].map(|it| sign_extend(it, element.width()));
                    self.count(last.abs_diff(first).saturating_add(1))?;
                    let numbers =
                        (0..=last.abs_diff(first) as i128).map(|step| first + step * (last - first).signum());
                    items.extend(
                        numbers
                            .map(|it| Argument::Scalar(Datum::Bits(truncate(it as u128, element.width())))),
                    );
                }
                _ if matches!(item, Argument::Scalar(_)) && self.eat(";") => {
                    let count = self.number(&Shape::Int(64))?;
                    self.count(count)?;
                    items.extend(std::iter::repeat_n(item, count as usize));
                }
                _ => items.push(item),
            }
        }
        Ok(Argument::Array(element, items))
    }

    fn count(&mut self, more: u128) -> Result<(), String> {
        self.items = self.items.saturating_add(usize::try_from(more).unwrap_or(usize::MAX));
        if self.items > MOST_ITEMS {
            Err(format!("an argument has at most {MOST_ITEMS} items"))
        } else {
            Ok(())
        }
    }

    /// After the opening quote.
    fn string(&mut self) -> Result<Argument, String> {
        let mut text = String::new();
        let mut characters = self.rest.chars();
        loop {
            text.push(match characters.next().ok_or("the string has no closing quote")? {
                '"' => break,
                '\\' => match characters.next() {
                    Some('n') => '\n',
                    Some('t') => '\t',
                    Some('0') => '\0',
                    Some(literal @ ('\\' | '"')) => literal,
                    _ => return Err(r#"the escapes are \n, \t, \0, \\ and \""#.into()),
                },
                other => other,
            });
        }
        self.rest = characters.as_str();
        Ok(Argument::string(text.bytes()))
    }

    fn number(&mut self, shape: &Shape) -> Result<u128, String> {
        let (before, word, width) = (self.rest, self.word(), shape.width());
        let mut refuse = |what| {
            self.rest = before;
            self.expected(what)
        };
        if let Some(precision) = shape.precision() {
            return word.parse().map(|number| precision.write(number)).map_err(|_| refuse("a number"));
        }
        let digits = word.strip_prefix('-').unwrap_or(word);
        let size = match digits.as_bytes() {
            b"true" => Some(1),
            b"false" => Some(0),
            &[b'\'', character, b'\''] => Some(character.into()),
            [b'0', b'x', ..] => u128::from_str_radix(&digits[2..], 16).ok(),
            _ => digits.parse().ok(),
        };
        let size = size.ok_or_else(|| refuse(if width == 1 { "true or false" } else { "a whole number" }))?;
        match word.starts_with('-') {
            true if size <= 1 << (width - 1) => Ok(truncate(size.wrapping_neg(), width)),
            false if size == truncate(size, width) => Ok(size),
            _ => Err(format!("{word} does not fit in i{width}")),
        }
    }

    fn word(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let ends = |&(at, character): &(usize, char)| {
            character.is_whitespace() || ",;]>}".contains(character) || text[at..].starts_with("..")
        };
        let word;
        (word, self.rest) = text.split_at(text.char_indices().find(ends).map_or(text.len(), |(at, _)| at));
        word
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn end(&self) -> Result<(), String> {
        if self.rest.trim().is_empty() { Ok(()) } else { Err(self.expected("nothing more")) }
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.trim().chars().take(12).collect::<String>() {
            found if found.is_empty() => format!("expected {what}"),
            found => format!("expected {what}, not `{found}`"),
        }
    }
}
