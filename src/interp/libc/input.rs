//! Models `<stdio.h>`, as far as it reads standard input.

use super::format::Rest::{Listed, Passed};
use super::reader::{END_OF_FILE, Reader};
use super::{BuiltinCall, LibraryVariable, Row};
use crate::interp::cells::Cell;
use crate::interp::end::{Flow, unsupported};

pub fn named(name: &str) -> Option<Row> {
    // glibc's headers rename the `scanf` family after the standard that it follows.
    let name = name.strip_prefix("__isoc99_").or(name.strip_prefix("__isoc23_")).unwrap_or(name);
    Some(match name {
        "getchar" => ("i:", |it| it.reading(None, BuiltinCall::read_character)),
        "getc" | "fgetc" => ("i:p", |it| it.reading(Some(0), BuiltinCall::read_character)),
        "ungetc" => ("i:ip", |it| it.reading(Some(1), BuiltinCall::unread_character)),
        "fgets" => ("p:pip", |it| it.reading(Some(2), BuiltinCall::read_line)),
        "fread" => ("i:piip", |it| it.reading(Some(3), BuiltinCall::read_items)),
        "feof" => ("i:p", |it| it.reading(Some(0), |_, reader| Ok(reader.has_hit_end.into()))),
        "scanf" => ("i:p", |it| it.reading(None, |it, reader| it.scan(reader, 0, Passed))),
        "vscanf" => ("i:pp", |it| it.reading(None, |it, reader| it.scan(reader, 0, Listed))),
        "fscanf" => ("i:pp", |it| it.reading(Some(0), |it, reader| it.scan(reader, 1, Passed))),
        "vfscanf" => ("i:ppp", |it| it.reading(Some(0), |it, reader| it.scan(reader, 1, Listed))),
        "sscanf" => ("i:pp", |it| {
            it.refuse_in_check()?;
            let mut reader = Reader::of_string(it.string(0)?);
            it.scan(&mut reader, 1, Passed)
        }),
        _ => return None,
    })
}

impl BuiltinCall<'_, '_> {
    /// The check must try many inputs, so there a read is a call of the outside, whose result it makes up.
    fn refuse_in_check(&self) -> Flow<()> {
        if self.is_compared() { Err(unsupported("reads input")) } else { Ok(()) }
    }

    /// Lends standard input to `read`. `stream` is the index of the argument that must name it.
    fn reading(
        &mut self,
        stream: Option<usize>,
        read: fn(&mut Self, &mut Reader) -> Flow<u128>,
    ) -> Flow<u128> {
        self.refuse_in_check()?;
        if let Some(index) = stream {
            let address = self.number(index)?;
            let variable = LibraryVariable::at(&self.machine.memory, address);
            if variable != Some(LibraryVariable::InputFile) && self.static_address("stdin") != Some(address) {
                return Err(unsupported("reads a file, which is not supported"));
            }
        }
        let mut reader = std::mem::take(&mut self.machine.library.standard_input);
        let result = read(self, &mut reader);
        self.machine.library.standard_input = reader;
        result
    }

    fn read_character(&mut self, reader: &mut Reader) -> Flow<u128> {
        Ok(self.take_if(reader, |_| true)?.map_or(END_OF_FILE, u128::from))
    }

    fn unread_character(&mut self, reader: &mut Reader) -> Flow<u128> {
        if self.signed(0)? == -1 {
            return Ok(END_OF_FILE);
        }
        let byte = self.number(0)? as u8;
        reader.waiting.push_front(byte);
        reader.has_hit_end = false;
        Ok(byte.into())
    }

    fn read_line(&mut self, reader: &mut Reader) -> Flow<u128> {
        let room = self.signed(1)?;
        let mut line = Vec::new();
        while (line.len() as i128) < room - 1 && line.last() != Some(&b'\n') {
            let Some(byte) = self.take_if(reader, |_| true)? else { break };
            line.push(byte);
        }
        if line.is_empty() && room != 1 {
            return Ok(0);
        }
        self.write_string(0, &line)?;
        self.found(Some(0))
    }

    fn read_items(&mut self, reader: &mut Reader) -> Flow<u128> {
        let size = self.number(1)?;
        let mut done = 0;
        while done < size.saturating_mul(self.number(2)?) {
            let Some(byte) = self.take_if(reader, |_| true)? else { break };
            self.destination(done, 1)?[0] = Cell::byte(byte);
            done += 1;
        }
        Ok(done.checked_div(size).unwrap_or(0).into())
    }
}
