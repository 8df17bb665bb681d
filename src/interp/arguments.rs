//! Reads arguments as a user writes them: `7`, `[1, 2, 3]`, `"text"`, `%p+4`, `poison`.

use rustc_hash::FxHashMap;

use super::input::{AccessPath, Buffer, Field, Input, InputValue, Root, Sharing};
use super::program::{Pointee, Program};
use super::shape::Shape;
use crate::ir::{sign_extend, truncate};

const MAX_ITEMS: usize = 1 << 20;
const MAX_NESTING: usize = 64;
/// The farthest that a field may lie from the pointer to it.
const FARTHEST_FIELD: i64 = 1 << 24;

impl Program {
    /// Returns what `main` gets from a command line with no arguments, or `None` if the function has any
    /// other parameters.
    pub fn plain_input(&self) -> Option<Input> {
        let mut input = Input::default();
        for (index, (parameter, name)) in self.parameters().iter().zip(&self.parameter_names).enumerate() {
            let argument = match (index, &parameter.shape) {
                _ if !self.is_main() => return None,
                (0, Shape::Int(_)) => InputValue::Number(1),
                (1, pointer @ Shape::Pointer(_)) => {
                    let first = Buffer::name_within(name, 0, pointer);
                    let program = input.add_array(&first, &Shape::Int(8), InputValue::characters(b"program"));
                    input.add_array(name, pointer, vec![program, InputValue::ZERO])
                }
                (2, pointer @ Shape::Pointer(_)) => input.add_array(name, pointer, vec![InputValue::ZERO]),
                _ => return None,
            };
            input.arguments.push(argument);
        }
        Some(input)
    }

    /// Reads one text for each parameter, and keeps the surroundings of `base`. The error has an entry for
    /// each text, which says what is wrong with it.
    pub fn read_each_argument(&self, texts: &[String], base: Input) -> Result<Input, Vec<Option<String>>> {
        let mut reader = Reader::new(self, base);
        let mut problems = Vec::new();
        for text in texts {
            reader.rest = text;
            problems.push(reader.next_argument().and_then(|()| reader.end()).err());
        }
        if let Some((index, problem)) = reader.first_undefined_buffer() {
            problems[index].get_or_insert(problem);
        }
        if problems.iter().all(Option::is_none) { Ok(reader.input) } else { Err(problems) }
    }

    /// Reads all the arguments, with commas between them.
    pub fn read_arguments(&self, text: &str) -> Result<Input, String> {
        let mut reader = Reader { rest: text, ..Reader::new(self, Input::default()) };
        let blame = |index: usize, problem: String| format!("for {}: {problem}", self.parameter_names[index]);
        for index in 0..self.parameters().len() {
            if index > 0 && !reader.eat(",") && !reader.rest.is_empty() {
                return Err(reader.expected("`,`"));
            }
            reader.next_argument().map_err(|problem| blame(index, problem))?;
        }
        reader.end()?;
        reader
            .first_undefined_buffer()
            .map_or(Ok(reader.input), |(index, problem)| Err(blame(index, problem)))
    }
}

struct Reader<'a> {
    program: &'a Program,
    rest: &'a str,
    input: Input,
    /// The index of each buffer by its name.
    buffers: FxHashMap<String, usize>,
    /// The buffers that have been named and not yet written out, each with the argument that names it.
    undefined_buffers: Vec<(usize, usize)>,
    items: usize,
}

/// What is known of a value before it is parsed.
#[derive(Clone, Copy)]
struct Context<'a> {
    /// The name for the buffer, if the value spells one out.
    name: &'a str,
    pointee: Option<&'a Pointee>,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn new(program: &'a Program, mut input: Input) -> Self {
        input.arguments.clear();
        let buffers = input.buffers.iter().map(|buffer| buffer.name.to_string()).zip(0..).collect();
        Self { program, rest: "", input, buffers, undefined_buffers: Vec::new(), items: 0 }
    }

    fn next_argument(&mut self) -> Result<(), String> {
        let program = self.program;
        let index = self.input.arguments.len();
        let parameter = program.parameters().get(index).ok_or("there is no such parameter")?;
        let name = &program.parameter_names[index];
        let argument =
            self.value(&parameter.shape, Context { name, pointee: Some(&program.pointees[index]), depth: 0 });
        self.input.arguments.push(argument.clone().unwrap_or(InputValue::Poison));
        argument.map(drop)
    }

    /// Returns the first argument that names a buffer which none spells out.
    fn first_undefined_buffer(&self) -> Option<(usize, String)> {
        let &(buffer, argument) = self.undefined_buffers.first()?;
        Some((
            argument,
            format!(
                "{} is no pointer to memory that an argument spells out",
                self.input.buffers[buffer].name
            ),
        ))
    }

    fn value(&mut self, shape: &Shape, context: Context) -> Result<InputValue, String> {
        if context.depth > MAX_NESTING {
            return Err(format!("this is nested more than {MAX_NESTING} levels deep"));
        }
        if self.eat("poison") {
            return Ok(InputValue::Poison);
        }
        if self.eat("undef") {
            return Ok(InputValue::Undef);
        }
        match shape {
            Shape::Pointer(_) if self.eat("null") => Ok(InputValue::ZERO),
            Shape::Pointer(_)
                if context.depth == 0 || !self.rest.starts_with(|it: char| it.is_ascii_digit()) =>
            {
                self.pointer(context)
            }
            _ if shape.is_scalar() => self.number(shape).map(InputValue::Number),
            _ => {
                let [open, close] = if matches!(shape, Shape::Vector(..)) { ["<", ">"] } else { ["{", "}"] };
                let mut members = Vec::new();
                self.expect(open)?;
                for member in shape.members() {
                    if !members.is_empty() {
                        self.expect(",")?;
                    }
                    let name = &format!("{}.{}", context.name, members.len());
                    members
                        .push(self.value(member, Context { name, pointee: None, depth: context.depth + 1 })?);
                }
                self.expect(close).and(Ok(InputValue::Members(members)))
            }
        }
    }

    fn pointer(&mut self, context: Context) -> Result<InputValue, String> {
        let is_constant = self.eat("const ");
        let buffer = if self.rest.starts_with(['%', '@']) || self.rest.starts_with("buffer") {
            return self.reference();
        } else if self.eat("\"") {
            Buffer::array(
                context.name.into(),
                &Shape::Int(8),
                InputValue::characters(self.string()?.as_bytes()),
            )
        } else if self.eat("{") {
            self.fields(context)?
        } else {
            self.array(context)?
        };
        let index = self.buffer_named(context.name);
        self.undefined_buffers.retain(|&(other, _)| other != index);
        self.input.buffers[index] = Buffer { is_constant, ..buffer };
        Ok(InputValue::buffer(index))
    }

    fn buffer_named(&mut self, name: &str) -> usize {
        *self.buffers.entry(name.to_owned()).or_insert_with(|| {
            self.input.buffers.push(Buffer::empty(name.into(), Sharing::Public));
            self.undefined_buffers.push((self.input.buffers.len() - 1, self.input.arguments.len()));
            self.input.buffers.len() - 1
        })
    }

    /// Parses the name of a parameter, a variable or a buffer such as `%p[1]`, and then perhaps a distance in
    /// bytes: `%p+4`.
    fn reference(&mut self) -> Result<InputValue, String> {
        let program = self.program;
        let name = self.name();
        let distance = if self.rest.starts_with(['+', '-']) { self.signed()? } else { 0 };
        let earlier =
            program.parameter_names.iter().zip(&self.input.arguments).find(|(other, _)| ***other == *name);
        let place = match earlier {
            Some((_, InputValue::Address(place))) => place.clone(),
            Some((_, &InputValue::ZERO)) if distance == 0 => return Ok(InputValue::ZERO),
            Some(_) => return Err(format!("{name} is no pointer to memory")),
            None if program.variables.contains_key(name) => AccessPath::at(Root::Global(name.into())),
            None if name.starts_with('@') && !self.buffers.contains_key(name) => {
                return Err(format!("{name} is no variable that the function uses"));
            }
            None => AccessPath::at(Root::Buffer(self.buffer_named(name))),
        };
        Ok(InputValue::Address(place.plus(distance)))
    }

    /// Consumes a name, which may have quotes and brackets of its own.
    fn name(&mut self) -> &'a str {
        let mut is_quoted = false;
        let mut brackets = 0;
        let mut end = self.rest.len();
        for (at, character) in self.rest.char_indices() {
            let is_distance =
                character == '-' && self.rest[at + 1..].starts_with(|it: char| it.is_ascii_digit());
            match character {
                '"' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                '[' => brackets += 1,
                ']' if brackets > 0 => brackets -= 1,
                _ if brackets == 0
                    && (is_distance || character.is_whitespace() || ",;]>}+".contains(character)) =>
                {
                    end = at;
                    break;
                }
                _ => {}
            }
        }
        self.take(end)
    }

    /// Consumes a type such as `i32`, `double` or `ptr`, if one is next.
    fn stated_type(&mut self) -> Option<Shape> {
        self.rest = self.rest.trim_start();
        let len = self.rest.find(|it: char| !it.is_ascii_alphanumeric()).unwrap_or(self.rest.len());
        let shape = match &self.rest[..len] {
            "ptr" => self.program.memory.pointer.clone(),
            "float" => Shape::Float(32),
            "double" => Shape::Float(64),
            word => {
                Shape::Int(word.strip_prefix('i')?.parse().ok().filter(|width| (1..=128).contains(width))?)
            }
        };
        self.take(len);
        Some(shape)
    }

    /// Parses fields such as `{0: i32 1, 8: double 2.5}`. The opening brace has been consumed.
    fn fields(&mut self, context: Context) -> Result<Buffer, String> {
        let mut buffer = Buffer::empty(context.name.into(), Sharing::Public);
        while !self.eat("}") {
            if !buffer.fields.is_empty() && !self.eat(",") {
                return Err(self.expected("`,` or `}`"));
            }
            let offset = self.signed()?;
            if offset.abs() > FARTHEST_FIELD {
                return Err(format!("a field lies at most {FARTHEST_FIELD} bytes from its pointer"));
            }
            self.expect(":")?;
            let shape =
                self.stated_type().ok_or_else(|| self.expected("a type such as i32, double or ptr"))?;
            let value = self.item(&shape, offset, context)?;
            buffer.extent =
                buffer.extent.start.min(offset)..buffer.extent.end.max(offset + shape.size() as i64);
            buffer.fields.push(Field { offset, shape, value });
        }
        Ok(buffer)
    }

    /// Parses `[1, 2, 3]`, `[1..100]` or `[0; 100]`. The type of the items may come first, to override the
    /// guess.
    fn array(&mut self, context: Context) -> Result<Buffer, String> {
        let stated = self.stated_type();
        if !self.eat("[") {
            return Err(self.expected("an array such as [1, 2, 3], a \"string\" or null"));
        }
        let element = match stated {
            Some(element) => element,
            None if self.rest.trim_start().starts_with(['[', '"', '{']) => {
                self.program.memory.pointer.clone()
            }
            None => context.pointee.map_or(Shape::Int(32), Pointee::element),
        };
        let mut items = Vec::new();
        while !self.eat("]") {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.expected("`,` or `]`"));
            }
            let item = self.item(&element, items.len() as i64 * element.size() as i64, context)?;
            match item.bits() {
                Some(first) if matches!(element, Shape::Int(_)) && self.eat("..") => {
                    let [first, last] =
                        [first, self.number(&element)?].map(|it| sign_extend(it, element.width()));
                    self.count(last.abs_diff(first).saturating_add(1))?;
                    let numbers =
                        (0..=last.abs_diff(first) as i128).map(|step| first + step * (last - first).signum());
                    items.extend(numbers.map(|it| InputValue::Number(truncate(it as u128, element.width()))));
                }
                _ if !matches!(item, InputValue::Address(_)) && self.eat(";") => {
                    let count = self.number(&Shape::Int(64))?;
                    self.count(count)?;
                    items.extend(std::iter::repeat_n(item, count as usize));
                }
                _ => items.push(item),
            }
        }
        Ok(Buffer::array(context.name.into(), &element, items))
    }

    /// Parses what lies at `offset` of the buffer that `holder` is about.
    fn item(&mut self, shape: &Shape, offset: i64, holder: Context) -> Result<InputValue, String> {
        let name = if shape.is_pointer() { &Buffer::name_within(holder.name, offset, shape) } else { "" };
        let pointee = holder.pointee.and_then(|it| it.inner.as_deref());
        self.value(shape, Context { name, pointee, depth: holder.depth + 1 })
    }

    fn count(&mut self, more: u128) -> Result<(), String> {
        self.items = self.items.saturating_add(usize::try_from(more).unwrap_or(usize::MAX));
        if self.items > MAX_ITEMS {
            Err(format!("an argument has at most {MAX_ITEMS} items"))
        } else {
            Ok(())
        }
    }

    /// Parses a string whose opening quote has been consumed.
    fn string(&mut self) -> Result<String, String> {
        let mut text = String::new();
        while let Some(character) = self.character('"')? {
            text.push(character);
        }
        Ok(text)
    }

    /// Parses the next character between quotes, with C's escapes. Returns `None` at the closing `quote`.
    fn character(&mut self, quote: char) -> Result<Option<char>, String> {
        let mut characters = self.rest.chars();
        let character = match characters.next().ok_or("the closing quote is missing")? {
            closing if closing == quote => None,
            '\\' => Some(match characters.next() {
                Some('n') => '\n',
                Some('t') => '\t',
                Some('r') => '\r',
                Some('0') => '\0',
                Some(literal @ ('\\' | '"' | '\'')) => literal,
                _ => return Err(r#"the escapes are \n, \t, \r, \0, \\, \" and \'"#.into()),
            }),
            other => Some(other),
        };
        self.rest = characters.as_str();
        Ok(character)
    }

    fn signed(&mut self) -> Result<i64, String> {
        self.eat("+");
        Ok(self.number(&Shape::Int(32))? as i32 as i64)
    }

    fn number(&mut self, shape: &Shape) -> Result<u128, String> {
        let width = shape.width();
        if shape.precision().is_none() && self.eat("'") {
            return match [self.character('\'')?, self.character('\'').unwrap_or(Some(' '))] {
                [Some(only), None] if u128::from(only) == truncate(only.into(), width) => Ok(only.into()),
                [Some(only), None] => Err(format!("'{only}' does not fit in i{width}")),
                _ => Err("expected one character between single quotes".into()),
            };
        }
        let before = self.rest;
        let word = self.word();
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
        self.rest = self.rest.trim_start();
        let text = self.rest;
        let ends = |&(at, character): &(usize, char)| {
            character.is_whitespace() || ",;:]>}".contains(character) || text[at..].starts_with("..")
        };
        self.take(text.char_indices().find(ends).map_or(text.len(), |(at, _)| at))
    }

    fn take(&mut self, len: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(len);
        self.rest = rest;
        taken
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        let Some(rest) = self.rest.strip_prefix(token) else { return false };
        self.rest = rest;
        true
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
