//! Prints a module's sections, and the globals that are not functions.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Writer;
use super::slots::globals_by_kind;
use super::writer::TYPICAL_LINE_LENGTH;
use crate::ir::*;

impl Writer<'_> {
    pub(super) fn whole_module(&mut self) {
        let module = self.module;
        let slots = self.slots;
        self.target_lines();
        self.section(&module.assembly, |writer, &line| {
            writer.put("module asm ");
            writer.quoted(line);
        });
        let mut structs = slots.structs.clone();
        structs.order_by_key(|&ty| matches!(module.types[ty], TypeData::Named(Name::Text(_))));
        self.section(structs, Self::struct_definition);

        let [variables, aliases, ifuncs, functions] = globals_by_kind(module);
        let comdats: IndexSet<Symbol, FxBuildHasher> =
            functions.iter().chain(&variables).filter_map(|&global| module[global].comdat).collect();
        for comdat in comdats {
            self.name("\n$", Name::Text(comdat));
            self.put(" = comdat");
            self.optional_word(module.comdats.get(&comdat).copied());
            self.put("\n");
        }
        for globals in [variables, aliases, ifuncs] {
            self.section(globals, Self::data_global);
        }
        self.functions(&functions);

        self.section(slots.groups.iter().enumerate(), |writer, (number, &set)| {
            writer.put("attributes #");
            writer.number(number);
            writer.put(" = {");
            for &attribute in &module.attributes[set] {
                writer.attribute(attribute, true);
            }
            writer.put(" }");
        });
        self.section(&module.named_metadata, |writer, (&name, nodes)| {
            writer.metadata_name(&module.symbols[name]);
            writer.put(" = !{");
            writer.commas(nodes.iter().copied(), Self::metadata);
            writer.put("}");
        });
        self.section(&slots.nodes, |writer, &node| {
            writer.metadata(node);
            writer.put(" = ");
            writer.node_content(node);
        });
    }

    fn functions(&mut self, functions: &[Global]) {
        let module = self.module;
        let mut helper = Writer::new(module, self.slots);
        let in_place = |function| {
            self.put("\n");
            self.function(function);
        };
        let apart = |function| {
            helper.out.reserve(TYPICAL_LINE_LENGTH * module.function(function).map_or(0, |f| f.size()));
            helper.function(function);
            std::mem::take(&mut helper.out)
        };
        for text in module.work_from_both_ends(functions, in_place, apart) {
            self.put("\n");
            self.put(&text);
        }
    }

    /// Writes an empty line, and then a line for each item. Writes nothing if there are no items.
    fn section<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index == 0 && !self.out.is_empty() {
                self.put("\n");
            }
            write(self, item);
            self.put("\n");
        }
    }

    fn target_lines(&mut self) {
        let module = self.module;
        let text = |symbol: Option<Symbol>| symbol.map_or(&[][..], |symbol| &module.symbols[symbol]);
        let lines = [
            ("source_filename = ", text(module.source_filename)),
            ("target datalayout = ", module.data_layout.text.as_bytes()),
            ("target triple = ", text(module.triple)),
        ];
        for (start, text) in lines.into_iter().filter(|(_, text)| !text.is_empty()) {
            self.put(start);
            _ = write_quoted(&mut self.out, text);
            self.put("\n");
        }
    }

    fn struct_definition(&mut self, ty: Type) {
        self.ty(ty);
        self.put(" = type ");
        match self.module.types.struct_body(ty) {
            Some(body) => self.struct_body(body),
            None => self.put("opaque"),
        }
    }

    /// Writes a variable, alias or ifunc.
    fn data_global(&mut self, global: Global) {
        let data = &self.module[global];
        self.global_name(global);
        self.put(" =");
        let is_declaration = data.as_variable().is_some_and(|variable| variable.initializer.is_none());
        self.word_if(is_declaration && data.linkage == Linkage::External, "external");
        self.linkage_and_visibility(data);
        if let Some(model) = data.thread_local {
            self.word("thread_local");
            if model != ThreadLocal::GeneralDynamic {
                self.put(&format!("({})", model.keyword()));
            }
        }
        self.optional_word(data.unnamed_addr);
        match data.kind {
            GlobalKind::Variable(ref variable) => self.variable(data, variable),
            GlobalKind::Alias(target) => self.alias(data, " alias ", target),
            GlobalKind::IFunc(resolver) => self.alias(data, " ifunc ", resolver),
            GlobalKind::Function(_) => {}
        }
    }

    fn variable(&mut self, data: &GlobalData, variable: &Variable) {
        if data.address_space != 0 {
            self.address_space(data.address_space);
        }
        self.word_if(variable.externally_initialized, "externally_initialized");
        self.put(if variable.is_constant { " constant " } else { " global " });
        match variable.initializer {
            Some(initializer) => self.typed_constant(initializer),
            None => self.ty(data.value_type),
        }
        self.string_property(", section ", data.section);
        self.string_property(", partition ", data.partition);
        self.string_property(", code_model ", variable.code_model);
        for sanitizer in &variable.sanitizers {
            self.put(", ");
            self.put(sanitizer.keyword());
        }
        self.comdat_and_alignment(data, ", ");
        self.attachments(&data.metadata, ", ");
        self.group_number(variable.attributes);
    }

    fn alias(&mut self, data: &GlobalData, keyword: &str, target: Constant) {
        self.put(keyword);
        self.ty(data.value_type);
        self.put(", ");
        match self.module.constants[target].kind {
            ConstantKind::Expr(_) => self.constant(target),
            _ => self.typed_constant(target),
        }
        self.string_property(", partition ", data.partition);
        self.attachments(&data.metadata, ", ");
    }

    pub(super) fn linkage_and_visibility(&mut self, data: &GlobalData) {
        self.word_if(data.linkage != Linkage::External, data.linkage.keyword());
        self.noise(|writer| {
            writer.word_if(data.dso_local && !data.is_implicitly_dso_local(), "dso_local");
            writer.optional_word(data.visibility);
            writer.optional_word(data.dll_storage);
        });
    }

    pub(super) fn string_property(&mut self, start: &str, text: Option<Symbol>) {
        if let Some(text) = text {
            self.put(start);
            self.quoted(text);
        }
    }

    pub(super) fn comdat_and_alignment(&mut self, data: &GlobalData, separator: &str) {
        if let Some(comdat) = data.comdat.map(Name::Text) {
            self.put(separator);
            self.put("comdat");
            if comdat != data.name {
                self.name("($", comdat);
                self.put(")");
            }
        }
        if let Some(align) = data.align {
            self.put(separator);
            self.put("align ");
            self.number(align);
        }
    }
}
