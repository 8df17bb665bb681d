//! The code extractor: turns a region of a function into a function of its own, and calls it.
//!
//! ```text
//! head: %y = mul %x, 3              codeRepl:  call @f.head(%x, %y.loc)      define @f.head(%x, ptr %y.out)
//!       br %next              →                %y.reload = load %y.loc         head: %y = mul %x, 3
//! next: ret %y                                 br %next                              store %y, %y.out
//!                                   next:      ret %y.reload                         ret void
//! ```
//!
//! It has no opinion on whether that is wise. Its user checks [`Region::obstacle`], calls [`prepare`], and
//! then [`extract`]. The module is a program after each.

mod attributes;
mod callee;
mod caller;
mod obstacles;
mod passing;
mod prepare;
mod region;
mod slots;
mod weights;

pub use obstacles::*;
pub use prepare::*;
pub use region::*;
pub use slots::could_move_into;

use super::{Copies, Rehoming};
use crate::analysis::Profile;
use crate::ir::*;

#[derive(Clone, Copy, Default)]
pub struct ExtractionSettings<'a> {
    /// What follows the old function's name in the new one's. By default, the name of the region's header.
    pub suffix: Option<&'a str>,
    /// Makes the new function variadic if the old one is. The call passes nothing on: inlining it must.
    pub takes_varargs: bool,
    /// Leaves even the stack slots that only the region uses where they are.
    pub keeps_slots: bool,
    /// Passes inputs and outputs in one struct.
    pub aggregates_arguments: bool,
    /// Of the function before it was prepared. With it, an entry count and branch weights are written.
    pub profile: Option<&'a Profile>,
}

pub struct Extracted {
    pub function: Global,
    /// In the old function, in a block that stands where the region stood.
    pub call: Inst,

    /// The block in the new function that returns for each exit.
    pub stubs: Vec<Block>,
    /// What the region's blocks, values and inputs are in the new function.
    pub moved: Copies,
    /// How often the call runs, on the scale of the settings' profile.
    pub frequency: Option<u64>,
}

/// Extracts the region. `prepared` must be the last change to `function`.
pub fn extract(
    module: &mut Module,
    function: Global,
    prepared: &Prepared,
    settings: ExtractionSettings,
) -> Extracted {
    let flow = settings.profile.map(|profile| profile.flow(module.body_of(function), prepared));
    let passing = passing::Passing::new(module, function, prepared, settings);
    let mut header = callee::header(module, function, prepared, &passing, settings);
    let rehoming = Rehoming::into_part(module, function, header.name);
    header.metadata.set(MetadataKind::DBG, rehoming.as_ref().map(Rehoming::subprogram));
    let new = module.add_function(header, function);
    let (moved, stubs) = callee::fill(module, function, new, prepared, &passing, rehoming);
    let call = caller::replace_region(&mut module.edit(function), new, prepared, &passing);
    if let Some(flow) = &flow {
        flow.annotate(&mut module.edit(function), call, new);
    }
    Extracted { function: new, call, stubs, moved, frequency: flow.map(|flow| flow.entering) }
}

/// Returns what the new function returns to say that it took exit number `exit` of `count`.
pub fn exit_code(module: &mut Module, exit: usize, count: usize) -> Option<Value> {
    match count {
        0 | 1 => None,
        2 => Some(Constant::bool(exit == 0).into()),
        _ => {
            let ty = exit_code_type(module, count);
            Some(super::integer(module, ty, exit as u64))
        }
    }
}

fn exit_code_type(module: &mut Module, exit_count: usize) -> Type {
    match exit_count {
        0 | 1 => Type::VOID,
        2 => Type::I1,
        _ => module.types.intern(TypeData::Int { bits: 16 }),
    }
}
