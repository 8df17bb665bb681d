//! Upgrades intrinsics that have older names and signatures, or no declaration.
//!
//! As in LLVM, the declaration that replaces one goes to the end of the module.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Draft;
use crate::ir::*;

/// The start of an old name, and what took its place.
const RENAMED: &[(&str, &str)] = &[
    ("llvm.experimental.vector.reduce.v2.", "llvm.vector.reduce."),
    ("llvm.experimental.vector.partial.reduce.", "llvm.vector.partial.reduce."),
    ("llvm.experimental.vector.reduce.", "llvm.vector.reduce."),
    ("llvm.experimental.vector.extract.v", "llvm.vector.extract.v"),
    ("llvm.experimental.vector.extract.nx", "llvm.vector.extract.nx"),
    ("llvm.experimental.vector.insert.", "llvm.vector.insert."),
    ("llvm.experimental.vector.reverse.", "llvm.vector.reverse."),
    ("llvm.experimental.vector.interleave2.", "llvm.vector.interleave2."),
    ("llvm.experimental.vector.deinterleave2.", "llvm.vector.deinterleave2."),
    ("llvm.experimental.stepvector.", "llvm.stepvector."),
    ("llvm.invariant.group.barrier", "llvm.launder.invariant.group"),
    ("llvm.flt.rounds", "llvm.get.rounding"),
];

/// Families of intrinsics that LLVM knows and the table does not.
#[rustfmt::skip]
const OTHER_FAMILIES: &[&str] = &[
    "aarch64", "amdgcn", "arm", "asan", "bpf", "call", "callbr", "coro", "dx", "eh", "experimental", "gcread",
    "gcroot", "gcwrite", "hexagon", "hwasan", "icall", "loongarch", "loop", "mips", "nvvm", "objc", "pcmarker",
    "ppc", "r600", "riscv", "s390", "set", "spv", "start", "test", "ve", "vector", "vp", "wasm", "x86", "xcore", "xray",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    /// Only the name is new.
    None,
    /// The argument at this index gave the alignment that these pointers now carry as an attribute.
    AlignmentToAttribute(usize, &'static [usize]),
    /// Arguments of this type were added at the end, up to this many. They were zero before.
    MoreArguments(Type, usize),
    /// A lifetime marker took a size first, and could mark any pointer.
    NoSize,
}

impl Change {
    fn of(stem: &str, argument_count: usize) -> Self {
        match (stem, argument_count) {
            ("lifetime.start" | "lifetime.end", 2) => Self::NoSize,
            ("ctlz" | "cttz", 1) => Self::MoreArguments(Type::I1, 2),
            ("objectsize", 2 | 3) => Self::MoreArguments(Type::I1, 4),
            ("var.annotation" | "ptr.annotation", 4) => Self::MoreArguments(Type::PTR, 5),
            ("coro.end", 2) => Self::MoreArguments(Type::TOKEN, 3),
            ("memcpy" | "memmove", 5) => Self::AlignmentToAttribute(3, &[0, 1]),
            ("memset", 5) => Self::AlignmentToAttribute(3, &[0]),
            ("masked.load" | "masked.gather", 4) => Self::AlignmentToAttribute(1, &[0]),
            ("masked.store" | "masked.scatter", 4) => Self::AlignmentToAttribute(2, &[1]),
            _ => Self::None,
        }
    }

    /// Changes a list of arguments, or of their types.
    fn apply<T: Copy>(self, list: &mut Vec<T>, zero: impl FnOnce(Type) -> T) {
        match self {
            Self::None => {}
            Self::AlignmentToAttribute(index, _) => _ = list.remove(index),
            Self::MoreArguments(ty, count) => list.resize(count, zero(ty)),
            Self::NoSize => _ = list.remove(0),
        }
    }
}

/// What an intrinsic is called today, and what it takes.
struct Modern {
    name: Vec<u8>,
    signature: Type,
    change: Change,
}

pub fn needs_no_declaration(module: &Module, global: Global) -> bool {
    let name = module.global_name(global);
    let family = name.strip_prefix(b"llvm.").and_then(|rest| rest.split(|&byte| byte == b'.').next());
    family.is_some_and(|family| {
        row_for(name).is_some() || OTHER_FAMILIES.iter().any(|known| known.as_bytes() == family)
    })
}

fn row_for(name: &[u8]) -> Option<&'static IntrinsicRow> {
    let renamed = RENAMED
        .iter()
        .find_map(|(old, new)| Some([new.as_bytes(), name.strip_prefix(old.as_bytes())?].concat()));
    IntrinsicRow::named(renamed.as_deref().unwrap_or(name))
}

/// Returns today's name and signature of an intrinsic, or `None` if the table has no row that fits.
fn modernize(module: &mut Module, global: Global, signature: Type) -> Option<Modern> {
    let row = row_for(module.global_name(global))?;
    let old = module.types.signature(signature)?.clone();
    let change = Change::of(&row.stem, old.params.len());
    let mut params = old.params.into_vec();
    change.apply(&mut params, |ty| ty);
    let signature = module.types.intern(TypeData::Function(Signature { params: params.into(), ..old }));
    Some(Modern { name: row.mangled_name(module, signature)?.into(), signature, change })
}

/// The declarations of intrinsics that stay, by name.
type Declared = FxHashMap<Vec<u8>, Global>;

/// The types at which an intrinsic without a declaration is called.
type Overloads = IndexSet<Type, FxBuildHasher>;

/// Names the declaration for one `signature` of an intrinsic. Each type needs a declaration of its own. Only
/// LLVM's table says which types a target's intrinsic has in its name, so a number takes their place, and
/// LLVM puts that right when it reads the result.
fn name_of_overload(name: &[u8], overloads: Option<&mut Overloads>, signature: Type) -> Vec<u8> {
    match overloads.map_or(0, |overloads| overloads.insert_full(signature).0) {
        0 => name.into(),
        number => [name, format!(".{number}").as_bytes()].concat(),
    }
}

impl Draft {
    pub fn upgrade_intrinsics(&mut self, mut undeclared: Vec<Global>) {
        let (mut declared, outdated) = self.sort_out_declarations();
        if undeclared.is_empty() && outdated.is_empty() {
            return;
        }
        let replaced: FxHashSet<Global> = undeclared.iter().chain(&outdated).copied().collect();
        let mut calls = self.calls_of(&replaced);
        let is_undeclared: FxHashSet<Global> = undeclared.iter().copied().collect();
        undeclared.order_by_key(|&global| self.module.global_name(global));
        for global in undeclared.into_iter().chain(outdated) {
            let signature = self.module[global].value_type;
            if let Some(modern) = modernize(&mut self.module, global, signature) {
                self.declare_replacement(&mut declared, global, &modern);
            }
            let mut overloads = is_undeclared.contains(&global).then(Overloads::default);
            for (owner, call) in calls.remove(&global).into_iter().flatten().rev() {
                let Some(mut body) = self.globals[owner].1.take() else { continue };
                self.upgrade_call(&mut declared, global, overloads.as_mut(), &mut body, call);
                self.globals[owner].1 = Some(body);
            }
        }
        self.globals.retain(|(global, _)| !replaced.contains(global));
    }

    /// Gives declarations their attributes, drops those of `llvm.dbg.*`, and finds those that are outdated.
    fn sort_out_declarations(&mut self) -> (Declared, Vec<Global>) {
        let module = &mut self.module;
        let mut declared = Declared::default();
        let mut outdated = Vec::new();
        self.globals.retain(|&(global, ref body)| {
            let name = module.global_name(global);
            if !name.starts_with(b"llvm.") || body.is_some() || module[global].as_function().is_none() {
                return true;
            }
            let name = name.to_vec();
            let mut data = module[global].clone();
            module.describe_intrinsic(&mut data);
            let signature = data.value_type;
            module.set_global(global, data);
            let is_debug_intrinsic = crate::text::spelling::debug_intrinsic(&name).is_some();
            match modernize(module, global, signature) {
                Some(modern) if modern.name != name || modern.signature != signature => outdated.push(global),
                _ => _ = declared.insert(name, global),
            }
            !is_debug_intrinsic
        });
        (declared, outdated)
    }

    /// Returns the calls of each of `callees`, each with the index of its function among the globals.
    fn calls_of(&self, callees: &FxHashSet<Global>) -> FxHashMap<Global, Vec<(usize, Inst)>> {
        let mut calls: FxHashMap<Global, Vec<_>> = FxHashMap::default();
        for (owner, (_, body)) in self.globals.iter().enumerate() {
            let Some(body) = body else { continue };
            for line in body.all_lines() {
                let callee = body[line].callee().and_then(|callee| self.module.as_global(callee));
                if let Some(callee) = callee.filter(|callee| callees.contains(callee)) {
                    calls.entry(callee).or_default().push((owner, line));
                }
            }
        }
        calls
    }

    fn declare(&mut self, declared: &mut Declared, name: &[u8], signature: Type) -> Global {
        *declared.entry(name.to_vec()).or_insert_with(|| {
            let global = self.module.reserve_intrinsic(name, signature);
            self.globals.push((global, None));
            global
        })
    }

    fn declare_replacement(&mut self, declared: &mut Declared, old: Global, modern: &Modern) {
        let (Change::NoSize, Some(row)) = (modern.change, row_for(self.module.global_name(old))) else {
            self.declare(declared, &modern.name, modern.signature);
            return;
        };
        // LLVM 22 leaves behind a marker that is overloaded on the size, and that nothing calls. It is
        // kept here too, so that the module reads the same to LLVM before and after.
        let signature = marker_signature(&mut self.module, Type::I64);
        self.declare(declared, format!("llvm.{}.i64", row.stem).as_bytes(), signature);
    }

    fn upgrade_call(
        &mut self,
        declared: &mut Declared,
        old: Global,
        overloads: Option<&mut Overloads>,
        body: &mut Body,
        call: Inst,
    ) {
        let mut instruction = body[call].clone();
        let Some(&CallData { signature, argument_count, .. }) = instruction.as_call() else { return };
        let parameter_count = self.module.types.signature(signature).map_or(0, |it| it.params.len());
        let is_plain = instruction.opcode == Opcode::Call && argument_count as usize == parameter_count;
        // A call that fits no row keeps its callee's name, for the verifier or for LLVM to judge.
        let mut modern = modernize(&mut self.module, old, signature)
            .filter(|modern| is_plain || modern.change == Change::None)
            .unwrap_or_else(|| Modern {
                name: name_of_overload(self.module.global_name(old), overloads, signature),
                signature,
                change: Change::None,
            });
        if modern.change != Change::None {
            self.declare_replacement(declared, old, &modern);
            self.change_arguments(&mut instruction, &modern);
        }
        if modern.change == Change::NoSize {
            let Some(alloca) = marked_alloca(&self.module, body, instruction.operands[0]) else {
                body.place_inst(call, None);
                return;
            };
            instruction.operands[0] = alloca.into();
            // The `alloca` may lie in another address space than the pointer to it.
            let signature = marker_signature(&mut self.module, body[alloca].ty);
            modern = modernize(&mut self.module, old, signature).unwrap_or(modern);
        }
        let callee = self.declare(declared, &modern.name, modern.signature);
        instruction.operands.pop();
        instruction.operands.push(self.module.address_of(callee).into());
        if let Payload::Call(call) = &mut instruction.payload {
            call.signature = modern.signature;
        }
        body.rewrite(call, instruction);
    }

    /// LLVM builds a new call. Only those that copy or set memory keep their attributes, and only the
    /// masked ones their metadata and `tail`.
    fn change_arguments(&mut self, instruction: &mut Instruction, modern: &Modern) {
        let module = &mut self.module;
        let Instruction { payload: Payload::Call(call), operands, metadata, .. } = instruction else {
            return;
        };
        let mut arguments: Vec<Value> = operands.drain(..call.argument_count as usize).collect();
        let old_attributes = std::mem::take(&mut call.attributes);
        let is_masked = modern.name.starts_with(b"llvm.masked.");
        if let Change::AlignmentToAttribute(index, pointers) = modern.change {
            let mut params: Vec<AttrSet> =
                (0..arguments.len()).map(|index| old_attributes.param(index)).collect();
            if is_masked {
                params.fill(AttrSet::EMPTY);
            } else {
                call.attributes = old_attributes;
            }
            let align = arguments[index].as_const().and_then(|align| module.constants.int(align));
            for &pointer in pointers {
                let mut set = module.attributes[params[pointer]].to_vec();
                if let Some(align) = align
                    && align.is_power_of_two()
                {
                    set.push(Attribute::Known(Attr::Align, AttrValue::Int(align as u64)));
                }
                params[pointer] = module.attributes.intern(&set, &module.symbols);
            }
            params.remove(index);
            call.attributes.params = params.into();
        }
        modern.change.apply(&mut arguments, |ty| {
            let kind = if ty == Type::I1 { ConstantKind::Int(0) } else { ConstantKind::Zero };
            module.constants.intern(ty, kind).into()
        });
        call.argument_count = arguments.len() as u32;
        call.tail = call.tail.filter(|_| is_masked);
        operands.insert_from_slice(0, &arguments);
        metadata.retain(|kind| is_masked || kind == MetadataKind::DBG);
    }
}

fn marker_signature(module: &mut Module, param: Type) -> Type {
    module.types.intern(TypeData::Function(Signature {
        result: Type::VOID,
        params: [param].into(),
        variadic: false,
    }))
}

/// Returns the `alloca` that `pointer` is, looking through casts and indices of zero.
fn marked_alloca(module: &Module, body: &Body, mut pointer: Value) -> Option<Inst> {
    let is_zero = |index: &Value| index.as_const().and_then(|index| module.constants.int(index)) == Some(0);
    // Unreachable code may go round in a circle.
    for _ in 0..body.inst_capacity() {
        let inst = pointer.as_inst()?;
        pointer = match (body[inst].opcode, &body[inst].operands[..]) {
            (Opcode::Alloca, _) => return Some(inst),
            (Opcode::BitCast | Opcode::AddrSpaceCast, &[source]) => source,
            (Opcode::GetElementPtr, [base, indices @ ..]) if indices.iter().all(is_zero) => *base,
            _ => return None,
        };
    }
    None
}
