//! Parses the top-level entities of a module, such as its target, types, globals and metadata.

use super::cursor::keywords_of;
use super::{Lexeme, Parse, Parser};
use crate::ir::{Attr, DataLayout, Symbol};
use crate::text::lexer::unescape;
use crate::text::upgrade::{default_data_layout, normalized_triple};

const OPENING_WORDS: [&str; 6] = ["define", "declare", "attributes", "target", "source_filename", "module"];

impl Parser<'_> {
    pub(super) fn whole_module(&mut self) -> Parse<()> {
        // The target comes first, since the meaning of the rest depends on it.
        while matches!(self.text, "target" | "source_filename") {
            self.entity()?;
        }
        self.apply_target();
        while self.token != Lexeme::End {
            self.entity()?;
        }
        self.apply_target();
        Ok(())
    }

    fn entity(&mut self) -> Parse<()> {
        let token = self.token;
        match token {
            Lexeme::Local => self.type_definition(),
            Lexeme::Global => self.named_global(),
            Lexeme::Comdat => self.comdat_definition(),
            Lexeme::Bang => self.node_definition(),
            Lexeme::MetadataName => self.named_metadata(),
            Lexeme::Summary => self.skip_summary(),
            _ if matches!(self.text, "define" | "declare") => self.function(),
            _ if self.eat_word("attributes") => self.attribute_group(),
            _ if self.eat_word("target") => self.target(),
            _ if self.eat_word("module") => self.module_assembly(),
            _ if self.text.starts_with("uselistorder") => self.skip_use_list_order(),
            _ if self.eat_word("source_filename") => {
                self.module.source_filename = Some(self.assigned_string()?);
                Ok(())
            }
            _ if !self.starts_line() && self.previous != Lexeme::End => {
                Err(self.expected_among("an attribute or the end of the line", keywords_of::<Attr>()))
            }
            _ => {
                Err(self
                    .expected_among("a function, a global or another top-level definition", OPENING_WORDS))
            }
        }
    }

    fn assigned_string(&mut self) -> Parse<Symbol> {
        self.expect(Lexeme::Equals)?;
        self.string()
    }

    fn target(&mut self) -> Parse<()> {
        if self.eat_word("triple") {
            let triple = self.assigned_string()?;
            self.module.triple = Some(triple).filter(|&triple| !self.module.symbols[triple].is_empty());
        } else if self.eat_word("datalayout") {
            let text = self.assigned_string()?;
            let layout = DataLayout::parse(&String::from_utf8_lossy(&self.module.symbols[text]));
            self.module.data_layout = layout.map_err(|part| {
                self.error(
                    self.previous_span,
                    format!("`{}` means nothing in a data layout", part.escape_debug()),
                )
            })?;
        } else {
            return Err(self.expected_among("`triple` or `datalayout`", ["triple", "datalayout"]));
        }
        Ok(())
    }

    fn apply_target(&mut self) {
        let module = &mut self.module;
        if let Some(triple) = self.triple_override {
            module.triple = Some(module.symbols.intern(normalized_triple(triple)));
        }
        if let Some(triple) = module.triple.filter(|_| module.data_layout.text.is_empty()) {
            module.data_layout = default_data_layout(&String::from_utf8_lossy(&module.symbols[triple]));
        }
    }

    fn module_assembly(&mut self) -> Parse<()> {
        self.expect_word("asm")?;
        self.skip_assembly_properties()?;
        self.assembly_text()?;
        while self.token == Lexeme::String {
            self.note_newer_syntax();
            self.assembly_text()?;
        }
        Ok(())
    }

    fn assembly_text(&mut self) -> Parse<()> {
        let text = unescape(self.expect(Lexeme::String)?);
        if !text.is_empty() {
            let lines = text.strip_suffix(b"\n").unwrap_or(&text).split(|&byte| byte == b'\n');
            self.module.assembly.extend(lines.map(|line| self.module.symbols.intern(line)));
        }
        Ok(())
    }

    fn comdat_definition(&mut self) -> Parse<()> {
        let span = self.span;
        let name = self.comdat_name()?;
        self.expect(Lexeme::Equals)?;
        self.expect_word("comdat")?;
        let selection = self.keyword("a comdat's selection kind such as `any`")?;
        match self.module.comdats.insert(name, selection) {
            Some(_) => Err(self.error(span, format!("the comdat `{}` is defined twice", self.excerpt(span)))),
            None => Ok(()),
        }
    }

    pub(super) fn comdat_name(&mut self) -> Parse<Symbol> {
        let text = self.expect(Lexeme::Comdat)?;
        Ok(self.module.symbols.intern(unescape(&text[1..])))
    }

    /// Skips a summary such as `^0 = kind: (…)`. A summary is no part of the module, and `opt -S` drops it
    /// too.
    fn skip_summary(&mut self) -> Parse<()> {
        self.advance();
        self.expect(Lexeme::Equals)?;
        self.expect(Lexeme::Label)?;
        if self.eat(Lexeme::Integer) {
            return Ok(());
        }
        self.expect(Lexeme::OpenParen)?;
        let mut depth = 1;
        while depth > 0 {
            match self.token {
                Lexeme::OpenParen => depth += 1,
                Lexeme::CloseParen => depth -= 1,
                Lexeme::End => return Err(self.expected("`)`")),
                _ => {}
            }
            self.advance();
        }
        Ok(())
    }

    /// The order of uses does not change what a program means, and `opt -S` does not print it.
    pub(super) fn skip_use_list_order(&mut self) -> Parse<()> {
        if self.eat_word("uselistorder_bb") {
            self.expect(Lexeme::Global)?;
            self.comma()?;
            self.expect(Lexeme::Local)?;
        } else {
            self.expect_word("uselistorder")?;
            let ty = self.ty()?;
            if !self.eat(Lexeme::Local) {
                self.constant(ty)?;
            }
        }
        self.comma()?;
        self.expect(Lexeme::OpenBrace)?;
        self.each(Lexeme::CloseBrace, |parser| parser.number::<u32>().map(drop))
    }
}
