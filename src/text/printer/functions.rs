//! Prints the headers and the blocks of functions.

use std::cmp::Reverse;

use cranelift_entity::SecondaryMap;

use super::Writer;
use super::slots::LocalNumbers;
use crate::ir::*;

/// The comment after a label starts in this column.
const COMMENT_COLUMN: usize = 50;
const SPACES: &str = match str::from_utf8(&[b' '; COMMENT_COLUMN]) {
    Ok(spaces) => spaces,
    Err(_) => unreachable!(),
};

impl Writer<'_> {
    pub(super) fn function(&mut self, global: Global) {
        let module = self.module;
        let set = module[global].as_function().map_or(AttrSet::EMPTY, |header| header.attributes.function);
        // String attributes are sorted last.
        if let [Attribute::Known(..), ..] = module.attributes[set] {
            self.put("; Function Attrs:");
            self.known_attributes(set);
            self.put("\n");
        }
        let Some(function) = module.function(global) else {
            self.header(global);
            return self.put("\n");
        };
        if self.slots.is_consecutive {
            self.numbers = LocalNumbers::of(function.body);
        }
        self.header(global);
        self.put(" {\n");
        let mut positions = SecondaryMap::new();
        positions.resize(function.block_capacity());
        for (block, position) in function.blocks().zip(0u32..) {
            positions[block] = position;
        }
        for block in function.blocks() {
            self.label_line(function, block, &positions);
            for line in function.lines(block) {
                self.put("  ");
                if function.opcode(line).is_debug_record() {
                    self.put("  ");
                }
                self.instruction(function, line);
                self.put("\n");
            }
        }
        self.put("}\n");
    }

    /// Predecessors are listed last first, which is LLVM's order for a module that it has just read.
    fn label_line(&mut self, function: Function, block: Block, positions: &SecondaryMap<Block, u32>) {
        let name = self.numbers.name(function.body, block.into());
        if block == function.entry() {
            if let Name::Text(_) = name {
                self.name("", name);
                self.put(":\n");
            }
            return;
        }
        self.put("\n");
        let line_start = self.out.len();
        self.name("", name);
        self.put(":");
        let padding = COMMENT_COLUMN.saturating_sub(self.out.len() - line_start).max(1);
        self.put(&SPACES[..padding]);
        let mut predecessors: smallvec::SmallVec<[Block; 8]> = function.predecessors(block).collect();
        predecessors.order_by_key(|&predecessor| Reverse(positions[predecessor]));
        self.put(if predecessors.is_empty() { "; No predecessors!" } else { "; preds = " });
        self.commas(predecessors, |writer, predecessor| writer.value(function, predecessor.into()));
        self.put("\n");
    }

    pub(super) fn header(&mut self, global: Global) {
        let data = &self.module[global];
        let function = self.module.function(global);
        let (Some(header), Some(signature)) =
            (data.as_function(), self.module.types.signature(data.value_type))
        else {
            return;
        };
        if function.is_some() {
            self.keyword("define");
        } else {
            self.keyword("declare");
            self.attachments(&data.metadata, " ");
        }
        self.linkage_and_visibility(data);
        self.convention(header.convention);
        self.value_attributes(header.attributes.result);
        self.space();
        self.ty(signature.result);
        self.space();
        self.global_name(global);
        self.punctuation("(");
        let mut args =
            function.into_iter().flat_map(|function| function.args().map(move |arg| (function, arg)));
        self.commas(signature.params.iter().enumerate(), |writer, (index, &ty)| {
            writer.ty(ty);
            writer.value_attributes(header.attributes.param(index));
            if let Some((function, arg)) = args.next() {
                writer.space();
                writer.value(function, arg.into());
            }
        });
        self.close_parameters(signature.variadic, signature.params.len());
        self.noise(|writer| {
            writer.function_properties(data, header);
            if function.is_some() {
                writer.attachments(&data.metadata, " ");
            }
        });
    }

    fn function_properties(&mut self, data: &GlobalData, header: &FunctionHeader) {
        self.optional_word(data.unnamed_addr);
        self.code_address_space(data.address_space);
        if self.wants_tokens() {
            self.known_attributes(header.attributes.function);
        } else {
            self.group_number(header.attributes.function);
        }
        self.string_property(" section ", data.section);
        self.string_property(" partition ", data.partition);
        self.comdat_and_alignment(data, " ");
        self.string_property(" gc ", header.gc);
        let constants = [
            (" prefix ", header.prefix),
            (" prologue ", header.prologue),
            (" personality ", header.personality),
        ];
        for (word, constant) in constants {
            if let Some(constant) = constant {
                self.put(word);
                self.typed_constant(constant);
            }
        }
    }

    pub(super) fn convention(&mut self, convention: Option<Symbol>) {
        if let Some(convention) = convention {
            self.noise(|writer| {
                writer.space();
                writer.verbatim(convention);
            });
        }
    }
}
