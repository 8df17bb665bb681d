//! Chooses the function to run, and reads its arguments.

use super::{ParameterEntry, RunRequest};
use crate::analysis::{OrderedMap, closure};
use crate::interp::{Input, Program};
use crate::ir::{Function, Global, Linkage, Module};
use crate::scene::{Speller, function_name};
use crate::text::type_name;

/// The most instructions that the page runs. They take a few seconds.
pub const FUEL: u64 = 30_000_000;

#[derive(Clone)]
pub struct Launch {
    pub function: String,
    pub parameters: Vec<ParameterEntry>,
    /// `None` if an argument has a problem.
    pub input: Option<Input>,
    pub surroundings: String,
    pub fuel: u64,
}

impl Launch {
    /// `near` is a function of `module` that the user is looking at.
    pub fn new(
        module: &Module,
        speller: &Speller,
        request: &RunRequest,
        near: Option<Global>,
    ) -> Result<Self, String> {
        let chosen = request.function.as_deref().and_then(|name| function_named(module, name));
        let f = chosen.or(function_named(module, "main")).or_else(|| outermost_caller(module, near));
        let f = f.ok_or("There is no function to run.")?;
        let function = function_name(module, f.global);
        let program = Program::new(f);
        let typed =
            request.typed.iter().find(|it| it.function == function && it.arguments.len() == f.args().len());
        let texts =
            typed.map_or_else(|| program.spell_arguments(&program.showcase()), |it| it.arguments.clone());
        let base = Input::from_private_form(typed.map_or("", |it| &it.surroundings));
        let (input, problems) = match program.read_each_argument(&texts, base) {
            Ok(mut input) => {
                input.standard_input = request.input.clone().into_bytes();
                (Some(input), vec![None; texts.len()])
            }
            Err(problems) => (None, problems),
        };
        let entry = |(arg, (argument, problem))| ParameterEntry {
            name: speller.operand(f, arg),
            ty: type_name(module, f.arg_type(arg)),
            argument,
            problem,
        };
        let parameters = f.args().zip(texts.into_iter().zip(problems)).map(entry).collect();
        let surroundings =
            input.as_ref().map(|input| program.describe_surroundings(input)).unwrap_or_default();
        let fuel = request.fuel.unwrap_or(FUEL).min(FUEL);
        Ok(Self { function, parameters, input, surroundings, fuel })
    }
}

pub fn function_named<'a>(module: &'a Module, name: &str) -> Option<Function<'a>> {
    module.functions().find(|f| function_name(module, f.global) == name)
}

/// What a pass does to a function and its callers shows only in a run of the callers.
fn outermost_caller(module: &Module, near: Option<Global>) -> Option<Function<'_>> {
    let near = module.functions().find(|f| Some(f.global) == near).or(module.functions().next())?;
    let mut callers: OrderedMap<Global, Vec<Global>> = OrderedMap::default();
    for f in module.functions() {
        let callees = f.all_lines().into_iter().filter_map(|inst| f.called_function(inst));
        callees
            .filter(|&callee| callee != f.global)
            .for_each(|callee| callers.entry(callee).or_default().push(f.global));
    }
    let above = closure([near.global], |callee| callers.get(&callee).cloned().unwrap_or_default());
    // A function that nothing can call may not be meant to run at all.
    let is_public =
        |global: &Global| !matches!(module[*global].linkage, Linkage::Internal | Linkage::Private);
    let public = above.into_iter().filter(is_public).min_by_key(|it| callers.contains_key(it));
    let public = public.or(module.functions().map(|f| f.global).find(is_public));
    Some(public.map_or(near, |it| module.body_of(it)))
}
