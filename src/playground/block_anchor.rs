//! Names blocks for links, and finds them again. A block's id would not do: it changes with every edit.

use cranelift_entity::EntityRef;

use crate::ir::{Block, Function, Module};
use crate::link::BlockAnchor;
use crate::scene::function_name;

/// Names the block with this id by the first function that has it, so a block keeps its anchor as it moves.
pub fn anchor_of(module: &Module, id: u32) -> Option<BlockAnchor> {
    module.functions_ever().find_map(|f| {
        let (block, _) = blocks_ever(f).find(|&(_, other)| other == id)?;
        Some(BlockAnchor { function: function_name(module, f.global), block: name_of(f, block) })
    })
}

/// The ids of the blocks that the anchors name. An anchor that names none is ignored.
pub fn ids_of(module: &Module, anchors: &[BlockAnchor]) -> Vec<u32> {
    let mut ids = Vec::new();
    if anchors.is_empty() {
        return ids;
    }
    for f in module.functions_ever() {
        let function = function_name(module, f.global);
        let names: Vec<&String> =
            anchors.iter().filter(|it| it.function == function).map(|it| &it.block).collect();
        if !names.is_empty() {
            let named = blocks_ever(f).filter(|&(block, _)| names.contains(&&name_of(f, block)));
            ids.extend(named.map(|(_, id)| id));
        }
    }
    ids
}

/// Each block that the function has at some step, with its id.
fn blocks_ever(f: Function) -> impl Iterator<Item = (Block, u32)> {
    let blocks = (0..f.block_capacity()).map(Block::new);
    blocks.filter_map(move |block| Some((block, f.identity(block)?.id.as_u32())))
}

fn name_of(f: Function, block: Block) -> String {
    f.module.symbols.spell(f.name(block)).to_string()
}
