//! Parses global variables, aliases and the headers of functions.

use cranelift_entity::SecondaryMap;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::cursor::keywords_of;
use super::{Lexeme, Parse, Parser, Span};
use crate::ir::*;
use crate::text::upgrade::needs_no_declaration;

#[derive(Default)]
pub(super) struct Globals {
    /// The definitions and declarations so far, in the order of the text.
    pub listed: Vec<(Global, Option<Body>)>,
    pub addressed_blocks: Vec<(Global, Name, Span)>,
    pub lacks_alignments: bool,
    /// Intrinsics may be called without a declaration.
    pub undeclared_intrinsics: Vec<Global>,
    by_name: IndexMap<Name, Global, FxBuildHasher>,
    is_defined: SecondaryMap<Global, bool>,
    is_address_taken: SecondaryMap<Global, bool>,
    /// The first use of each global, and the type that it is used at.
    first_use: SecondaryMap<Global, Span>,
    used_as: SecondaryMap<Global, Option<Type>>,
    addresses: SecondaryMap<Global, Option<Constant>>,
    comdat_uses: Vec<(Symbol, Span)>,
    pub next_number: u32,
}

impl Parser<'_> {
    pub(super) fn global_use(&mut self) -> Parse<Global> {
        let name = self.name(Lexeme::Global)?;
        let global = *self.globals.by_name.entry(name).or_insert_with(|| {
            let placeholder = GlobalData::new(name, Type::VOID, GlobalKind::Variable(Variable::default()));
            let global = self.module.reserve_global(placeholder);
            self.globals.first_use[global] = self.previous_span;
            global
        });
        self.globals.is_address_taken[global] |= self.token != Lexeme::OpenParen;
        Ok(global)
    }

    pub(super) fn global_address(&mut self, ty: Type) -> Parse<Constant> {
        let global = self.global_use()?;
        if !self.module.types.is_pointer(ty) {
            let help = "a global's name stands for its address, which is a `ptr`";
            return Err(Box::new(self.not_of_type(self.previous_span, ty).with_help(help)));
        }
        self.unify_address_type(global, ty, self.previous_span)?;
        let intern = || self.module.constants.intern(ty, ConstantKind::Global(global));
        Ok(*self.globals.addresses[global].get_or_insert_with(intern))
    }

    fn unify_address_type(&mut self, global: Global, ty: Type, span: Span) -> Parse<()> {
        let earlier = *self.globals.used_as[global].get_or_insert(ty);
        if earlier == ty {
            return Ok(());
        }
        let name = self.excerpt(span);
        let here = self.spell_type(ty);
        let before = self.spell_type(earlier);
        Err(self.error(span, format!("`{name}` is a `{here}` here, but a `{before}` further up")))
    }

    /// Consumes the name of a global that is being defined.
    fn defined_global(&mut self) -> Parse<Global> {
        let span = self.span;
        let global = self.global_use()?;
        if std::mem::replace(&mut self.globals.is_defined[global], true) {
            let problem = self.error(span, format!("`{}` is defined twice", self.excerpt(span)));
            let help = "demangling can give two functions one name, so turn it off where the text was made";
            let is_demangled = self.source[span.range()].contains("::");
            return Err(if is_demangled { Box::new(problem.with_help(help)) } else { problem });
        }
        if let Name::Number(number) = self.module[global].name {
            if number < self.globals.next_number {
                self.note("Numbers such as `@3` do not rise, and were read as names.");
            }
            self.globals.next_number = self.globals.next_number.max(number + 1);
        }
        Ok(global)
    }

    fn list_global(&mut self, global: Global, mut data: GlobalData, body: Option<Body>, start: Span) {
        data.name = self.module[global].name;
        data.dso_local |= data.is_implicitly_dso_local();
        self.module.set_global(global, data);
        self.source_map.globals[global] = self.since(start);
        self.globals.listed.push((global, body));
    }

    /// Parses everything from the linkage to the DLL storage class. Also returns whether a linkage was
    /// written.
    fn linkage_and_visibility(&mut self) -> (GlobalData, bool) {
        let mut data = GlobalData::new(Name::Void, Type::VOID, GlobalKind::Variable(Variable::default()));
        let linkage = self.linkage();
        data.linkage = linkage.unwrap_or(Linkage::External);
        data.dso_local = !self.eat_word("dso_preemptable") && self.eat_word("dso_local");
        data.visibility = if self.eat_word("default") { None } else { self.eat_keyword() };
        data.dll_storage = self.eat_keyword();
        (data, linkage.is_some())
    }

    /// Parses a definition of the form `@name = …`.
    pub(super) fn named_global(&mut self) -> Parse<()> {
        let start = self.span;
        let global = self.defined_global()?;
        self.expect(Lexeme::Equals)?;
        let (mut data, has_linkage) = self.linkage_and_visibility();
        data.name = self.module[global].name;
        if self.eat_word("thread_local") {
            data.thread_local = Some(match self.token {
                Lexeme::OpenParen => self.parenthesized(|parser| parser.keyword("a thread-local model"))?,
                _ => ThreadLocal::GeneralDynamic,
            });
        }
        data.unnamed_addr = self.eat_keyword();
        if matches!(self.text, "alias" | "ifunc") {
            self.alias(&mut data)?;
        } else {
            let is_declaration =
                has_linkage && matches!(data.linkage, Linkage::External | Linkage::ExternWeak);
            self.variable(&mut data, is_declaration)?;
        }
        while self.eat(Lexeme::Comma) {
            self.global_property(&mut data)?;
        }
        if let GlobalKind::Variable(variable) = &mut data.kind {
            let (attributes, groups) = self.function_attributes()?;
            variable.attributes = attributes;
            self.use_groups(None, groups);
        }
        let address = self.pointer_type(data.address_space);
        self.unify_address_type(global, address, start)?;
        self.list_global(global, data, None, start);
        Ok(())
    }

    fn variable(&mut self, data: &mut GlobalData, is_declaration: bool) -> Parse<()> {
        data.address_space = self.address_space()?.unwrap_or(0);
        let externally_initialized = self.eat_word("externally_initialized");
        let is_constant = self.eat_word("constant");
        if !is_constant && !self.eat_word("global") {
            let known =
                keywords_of::<Linkage>().chain(["global", "constant", "alias", "dso_local", "unnamed_addr"]);
            return Err(self.expected_among("`global` or `constant`", known));
        }
        data.value_type = self.ty()?;
        let initializer = if is_declaration { None } else { Some(self.constant(data.value_type)?) };
        data.kind = GlobalKind::Variable(Variable {
            is_constant,
            externally_initialized,
            initializer,
            ..Variable::default()
        });
        Ok(())
    }

    fn alias(&mut self, data: &mut GlobalData) -> Parse<()> {
        let kind = if self.advance() == "alias" { GlobalKind::Alias } else { GlobalKind::IFunc };
        // Before LLVM 3.6 the linkage stood here.
        if let Some(linkage) = self.linkage() {
            self.note_older_syntax();
            data.linkage = linkage;
        }
        let start = self.span;
        let (value_type, target) = self.type_and_aliasee()?;
        data.value_type = value_type;
        let address_space = self.module.types.address_space(self.type_of(target));
        data.address_space = address_space.ok_or_else(|| self.not_of_type(self.since(start), Type::PTR))?;
        data.kind = kind(target);
        Ok(())
    }

    /// Parses an alias's type and its target. Before LLVM 3.8 the type was left out, and was the one that the
    /// aliasee points to.
    fn type_and_aliasee(&mut self) -> Parse<(Type, Constant)> {
        // An expression stands here without its type.
        if let Some(opcode) = Opcode::from_keyword(self.text) {
            self.note_older_syntax();
            let target = self.expression(opcode)?;
            return Ok((self.pointee().unwrap_or(Type::I8), target));
        }
        let ty = self.any_type()?;
        if let Some(pointee) = self.pointee().filter(|_| self.token != Lexeme::Comma) {
            self.note_older_syntax();
            return Ok((pointee, self.constant(ty)?));
        }
        self.comma()?;
        match Opcode::from_keyword(self.text) {
            Some(opcode) => Ok((ty, self.expression(opcode)?)),
            None => Ok((ty, self.typed_constant()?)),
        }
    }

    fn global_property(&mut self, data: &mut GlobalData) -> Parse<()> {
        if self.token == Lexeme::MetadataName {
            return self.global_attachments(&mut data.metadata);
        }
        if self.shared_property(data)? {
            return Ok(());
        }
        match &mut data.kind {
            GlobalKind::Variable(variable) if self.eat_word("code_model") => {
                variable.code_model = Some(self.string()?)
            }
            GlobalKind::Variable(variable) if let Some(sanitizer) = self.eat_keyword() => {
                variable.sanitizers.push(sanitizer);
                variable.sanitizers.order();
                variable.sanitizers.dedup();
            }
            _ => {
                return Err(
                    self.expected_among("a property such as `align 4`", ["align", "section", "comdat"])
                );
            }
        }
        Ok(())
    }

    /// Parses one of the properties that variables and functions share, and returns whether one was next.
    fn shared_property(&mut self, data: &mut GlobalData) -> Parse<bool> {
        let nonempty = |parser: &mut Self| {
            parser.string().map(|text| Some(text).filter(|&text| !parser.module.symbols[text].is_empty()))
        };
        if self.eat_word("section") {
            data.section = nonempty(self)?;
        } else if self.eat_word("partition") {
            data.partition = nonempty(self)?;
        } else if self.eat_word("align") {
            data.align = Some(self.alignment()?);
        } else if self.eat_word("comdat") {
            let start = self.previous_span;
            let comdat = match data.name {
                // Before LLVM 3.6 the name had no parentheses. On the next line, it starts a definition.
                _ if self.token == Lexeme::Comdat && self.peek() != Some(Lexeme::Equals) => {
                    self.note_older_syntax();
                    self.comdat_name()?
                }
                Name::Text(own) if self.token != Lexeme::OpenParen => own,
                _ => self.parenthesized(Self::comdat_name)?,
            };
            self.globals.comdat_uses.push((comdat, self.since(start)));
            data.comdat = Some(comdat);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn global_attachments(&mut self, attachments: &mut Attachments) -> Parse<()> {
        // `!name =` starts the next definition.
        while self.token == Lexeme::MetadataName && self.peek() != Some(Lexeme::Equals) {
            let (kind, node) = self.attachment()?;
            attachments.add(kind, node);
        }
        Ok(())
    }

    /// Parses `define …` or `declare …`.
    pub(super) fn function(&mut self) -> Parse<()> {
        let start = self.span;
        let has_body = self.advance() == "define";
        let mut metadata = Attachments::default();
        self.global_attachments(&mut metadata)?;
        let (mut data, _) = self.linkage_and_visibility();
        let mut header = FunctionHeader { convention: self.convention()?, ..FunctionHeader::default() };
        header.attributes.result = self.value_attributes()?;
        let result = self.any_type()?;
        self.check_result_type(result)?;
        let name_span = self.span;
        let global = self.defined_global()?;
        data.name = self.module[global].name;

        self.expect(Lexeme::OpenParen)?;
        let mut params = Vec::new();
        let variadic = self.parameters(|parser| {
            let start = parser.span;
            let ty = parser.ty()?;
            params.push(ty);
            header.attributes.params.push(parser.value_attributes()?);
            parser.argument(ty, start)
        })?;
        data.value_type = self.module.types.intern(TypeData::Function(Signature {
            result,
            params: params.into(),
            variadic,
        }));
        self.function_properties(&mut data, &mut header)?;
        let address = self.pointer_type(data.address_space);
        self.unify_address_type(global, address, name_span)?;
        if has_body {
            self.global_attachments(&mut metadata)?;
            self.locals.personality = header.personality;
            self.body(name_span)?;
            header.personality = self.locals.personality;
        }
        let body = self.finish_locals();
        self.list_global(
            global,
            GlobalData { metadata, kind: GlobalKind::Function(header), ..data },
            has_body.then_some(body),
            start,
        );
        Ok(())
    }

    fn function_properties(&mut self, data: &mut GlobalData, header: &mut FunctionHeader) -> Parse<()> {
        data.unnamed_addr = self.eat_keyword();
        data.address_space = self.address_space()?.unwrap_or(self.module.data_layout.program_address_space);
        let (attributes, groups) = self.function_attributes()?;
        header.attributes.function = attributes;
        self.use_groups(None, groups);
        data.align = self.take_alignment(&mut header.attributes.function);
        while self.shared_property(data)? {}
        if self.eat_word("gc") {
            header.gc = Some(self.string()?);
        }
        let FunctionHeader { prefix, prologue, personality, .. } = header;
        for (word, constant) in [("prefix", prefix), ("prologue", prologue), ("personality", personality)] {
            if self.eat_word(word) {
                *constant = Some(self.typed_constant()?);
            }
        }
        Ok(())
    }

    /// Checks that the globals, comdats and blocks that were named are there.
    pub(super) fn finish_globals(&mut self) -> Parse<()> {
        let globals = &mut self.globals;
        let (defined, mut undefined): (Vec<Global>, _) =
            globals.by_name.values().partition(|&&global| globals.is_defined[global]);
        let is_intrinsic = |global: &mut Global| {
            !globals.is_address_taken[*global] && needs_no_declaration(&self.module, *global)
        };
        globals.undeclared_intrinsics = undefined.extract_if(.., is_intrinsic).collect();
        let globals = &self.globals;
        if !undefined.is_empty() {
            let uses = undefined.iter().map(|&global| globals.first_use[global]).collect();
            let names = defined.iter().map(|&global| self.spell('@', self.module[global].name));
            let names: Vec<String> =
                names.chain(IntrinsicRow::all().map(|row| format!("@llvm.{}", row.stem))).collect();
            self.report_undefined("function or global", uses, &names);
            return Ok(());
        }
        if let Some(&(name, span)) =
            globals.comdat_uses.iter().find(|(name, _)| !self.module.comdats.contains_key(name))
        {
            return Err(
                self.error(span, format!("there is no comdat named `{}`", self.spell('$', Name::Text(name))))
            );
        }
        self.check_addressed_blocks()
    }

    /// Checks that each `blockaddress` names a block of its function.
    fn check_addressed_blocks(&self) -> Parse<()> {
        let globals = &self.globals;
        if globals.addressed_blocks.is_empty() {
            return Ok(());
        }
        let bodies = globals.listed.iter().filter_map(|(global, body)| Some((*global, body.as_ref()?)));
        let blocks: rustc_hash::FxHashSet<(Global, Name)> = bodies
            .flat_map(|(global, body)| body.blocks().map(move |block| (global, body.name(block))))
            .collect();
        for &(function, name, span) in &globals.addressed_blocks {
            if !blocks.contains(&(function, name)) {
                let function = self.spell('@', self.module[function].name);
                return Err(
                    self.error(span, format!("`{function}` has no block named `{}`", self.excerpt(span)))
                );
            }
        }
        Ok(())
    }
}
