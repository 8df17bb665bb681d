//! Estimates what an instruction costs, in LLVM's units: about one for each simple machine instruction.
//!
//! The figures are those that `opt -passes='print<cost-model>'` prints, and a test compares the two.

mod lowering;
mod x86;

use super::{GepTerms, OrderedSet, gep_terms, has_side_effects};
use crate::ir::*;
pub use lowering::SwitchLowering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    SizeAndLatency,
    CodeSize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Target {
    Generic,
    X86_64,
}

#[derive(Clone, Copy)]
pub struct CostModel<'a> {
    f: Function<'a>,
    target: Target,
    measure: Measure,
}

const EXPENSIVE: i64 = 4;

/// LLVM expects these library functions to become one instruction, also with an `f` or `l` appended.
const INLINE_MATHS: &[&str] = &[
    "copysign", "fabs", "fmin", "fmax", "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh",
    "tanh", "sqrt", "exp10", "pow", "exp2",
];
const INLINE_OTHERS: &[&str] = &["floor", "floorf", "ceil", "round", "ffs", "ffsl", "abs", "labs", "llabs"];

/// Returns the first word of the module's triple, such as `x86_64`.
fn architecture(module: &Module) -> &[u8] {
    module
        .triple
        .and_then(|triple| module.symbols[triple].split(|&byte| byte == b'-').next())
        .unwrap_or_default()
}

/// Tells whether threads that run in lockstep may take different branches, as on a GPU.
pub fn has_divergent_branches(module: &Module) -> bool {
    matches!(architecture(module), b"nvptx" | b"nvptx64" | b"amdgcn")
}

impl<'a> CostModel<'a> {
    pub fn new(f: Function<'a>, measure: Measure) -> Self {
        // Other processors fold offsets into their loads too, which puts them nearer to x86-64.
        let near_x86 = [
            "x86_64", "amd64", "i386", "i486", "i586", "i686", "aarch64", "arm", "thumb", "powerpc", "ppc",
            "riscv", "s390x",
        ];
        let architecture = architecture(f.module);
        let is_near = near_x86.iter().any(|name| architecture.starts_with(name.as_bytes()));
        Self { f, target: if is_near { Target::X86_64 } else { Target::Generic }, measure }
    }

    /// Names the cost model, for a ledger.
    pub fn describe(self) -> String {
        let measure = if self.measure == Measure::CodeSize { "code size" } else { "size and latency" };
        let target = if self.target == Target::X86_64 { "x86-64" } else { "generic" };
        match architecture(self.f.module) {
            b"" => format!("generic costs ({measure}), since the module names no target"),
            b"x86_64" | b"amd64" => format!("x86-64 costs ({measure})"),
            other => {
                format!("{target} costs ({measure}), standing in for {}", String::from_utf8_lossy(other))
            }
        }
    }

    pub fn of(self, inst: Inst) -> i64 {
        let special = match self.target {
            Target::Generic => None,
            Target::X86_64 => x86::cost(self.f, inst, self.measure),
        };
        special.unwrap_or_else(|| self.generic(inst))
    }

    /// Tells whether a load or store can add `terms` to `base` by itself.
    pub fn is_free_address(self, base: Value, terms: &GepTerms) -> bool {
        let global = self.f.module.as_global(base).map(|global| &self.f.module[global]);
        match self.target {
            Target::Generic => global.is_none() && terms.offset == 0 && matches!(terms.scales[..], [] | [1]),
            Target::X86_64 => x86::fits_addressing_mode(global, terms),
        }
    }

    fn generic(self, inst: Inst) -> i64 {
        use Opcode::*;
        let f = self.f;
        let instruction = &self.f[inst];
        match instruction.opcode {
            Phi | Freeze | ExtractValue => 0,
            UDiv | SDiv | URem | SRem | FDiv | FRem => EXPENSIVE,
            Call | Invoke | CallBr => self.call(inst),
            Alloca => i64::from(!instruction.operands[0].is_const() || f.block_of(inst) != f.entry()),
            GetElementPtr => {
                let base = instruction.operands[0];
                let is_free = terms_of(f, inst).is_some_and(|terms| self.is_free_address(base, &terms));
                i64::from(!is_free)
            }
            opcode if opcode.is_cast() => i64::from(!is_free_cast(f, instruction)),
            _ => 1,
        }
    }

    fn call(self, call: Inst) -> i64 {
        let module = self.f.module;
        let Some(callee) = self.f.called_function(call) else {
            return 1 + self.f[call].arguments().len() as i64;
        };
        if let Some(intrinsic) = callee_name(self.f, call).strip_prefix("llvm.") {
            return (!is_free_intrinsic(intrinsic)).into();
        }
        let signature =
            module.types.signature(module[callee].value_type).filter(|_| becomes_a_call(module, callee));
        1 + signature.map_or(0, |signature| signature.params.len() as i64)
    }
}

/// Tells whether a call of `callee`, which is no intrinsic, is still a call in machine code.
pub fn becomes_a_call(module: &Module, callee: Global) -> bool {
    let name = str::from_utf8(module.global_name(callee)).unwrap_or_default();
    let mut stems = [Some(name), name.strip_suffix(['f', 'l'])].into_iter().flatten();
    let is_inline = INLINE_OTHERS.contains(&name) || stems.any(|stem| INLINE_MATHS.contains(&stem));
    !is_inline || matches!(module[callee].linkage, Linkage::Internal | Linkage::Private)
}

/// Returns the name of the function that `call` calls directly, or else an empty string.
pub fn callee_name(f: Function<'_>, call: Inst) -> &str {
    match f.called_function(call).map(|callee| f.module[callee].name) {
        Some(Name::Text(name)) => str::from_utf8(&f.module.symbols[name]).unwrap_or_default(),
        _ => "",
    }
}

/// Tells whether the intrinsic called `name` becomes no machine code.
fn is_free_intrinsic(name: &str) -> bool {
    const FAMILIES: &[&str] = &[
        "allow.",
        "annotation",
        "arithmetic.fence",
        "assume",
        "coro.alloc",
        "coro.align",
        "coro.begin",
        "coro.end",
        "coro.frame",
        "coro.free",
        "coro.size",
        "coro.subfn.addr",
        "coro.suspend",
        "experimental.gc.re",
        "experimental.noalias.scope.decl",
        "experimental.widenable.condition",
        "invariant.",
        "is.constant",
        "launder.invariant.group",
        "lifetime.",
        "objectsize",
        "pseudoprobe",
        "ptr.annotation",
        "sideeffect",
        "ssa.copy",
        "strip.invariant.group",
        "threadlocal.address",
        "var.annotation",
    ];
    FAMILIES.iter().any(|family| name.starts_with(family))
}

fn terms_of(f: Function, gep: Inst) -> Option<GepTerms> {
    let Payload::GetElementPtr { source } = f[gep].payload else { return None };
    gep_terms(f, source, &f[gep].operands[1..])
}

/// Tells whether the data layout shows that a cast only renames a register.
fn is_free_cast(f: Function, cast: &Instruction) -> bool {
    let types = &f.module.types;
    let layout = &f.module.data_layout;
    let from = f.type_of(cast.operands[0]);
    let to = cast.ty;
    let native_bits = |ty| types.int_bits(ty).filter(|bits| layout.native_ints.contains(bits)).map(u64::from);
    let pointer_bits = |ty| types.address_space(ty).map(|space| layout.pointer_bits(space));
    match cast.opcode {
        Opcode::BitCast => from == to,
        Opcode::Trunc => native_bits(to).is_some(),
        Opcode::IntToPtr => {
            native_bits(from).zip(pointer_bits(to)).is_some_and(|(int, pointer)| int <= pointer)
        }
        Opcode::PtrToInt | Opcode::PtrToAddr => {
            native_bits(to).zip(pointer_bits(from)).is_some_and(|(int, pointer)| int >= pointer)
        }
        _ => false,
    }
}

/// Finds the assumptions among `insts`, and the instructions that serve only them. None of these becomes code.
pub fn ephemeral_values(f: Function, insts: impl Iterator<Item = Inst>) -> OrderedSet<Inst> {
    let mut ephemeral: OrderedSet<Inst> =
        insts.filter(|&inst| f.intrinsic(inst) == Some(Intrinsic::Assume)).collect();
    let mut done = 0;
    while let Some(&user) = ephemeral.get_index(done) {
        for operand in f[user].operands.iter().filter_map(|operand| operand.as_inst()) {
            let is_pure = !has_side_effects(f, operand) && !f[operand].opcode.is_terminator();
            if is_pure && f.users(operand).all(|user| ephemeral.contains(&user)) {
                ephemeral.insert(operand);
            }
        }
        done += 1;
    }
    ephemeral
}
