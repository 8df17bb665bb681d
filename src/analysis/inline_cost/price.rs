//! Finds what one instruction of the callee costs at this call site, and what it reveals for later ones.

use super::facts::{Fact, Known, Offset};

use super::veto::{self, Veto};
use super::walk::Walk;
use crate::analysis::{
    CostModel, Measure, Operand, Simpler, SwitchLowering, fixed_layout, simplify_binary, unanimous,
};
use crate::ir::*;

/// An `alloca` whose size becomes a constant may bring the stack up to this many bytes.
const MOST_COMPUTED_STACK: u64 = 65_536;

pub(super) enum Price {
    Free(&'static str),
    /// It costs one instruction, and this much more.
    Stays(&'static str, i64),
    /// It costs exactly this much.
    Given(&'static str, i64),
}

pub(super) const PLAIN: Price = Price::Stays("", 0);
const NO_CODE: Price = Price::Free("needs no code");

impl<'a> Walk<'a> {
    pub fn charge(&mut self, inst: Inst) -> Result<(), Veto> {
        if let Some(veto) = veto::in_instruction(self.callee, inst) {
            return Err(veto);
        }
        let (why, amount) = match self.price(inst)? {
            Price::Free(why) => (why, 0),
            Price::Stays(why, extra) => (why, self.params.instruction_cost + extra),
            Price::Given(why, amount) => (why, amount),
        };
        self.cost.add(Some(inst), why, amount);
        Ok(())
    }

    fn price(&mut self, inst: Inst) -> Result<Price, Veto> {
        use Opcode::*;
        let instruction = &self.callee.body[inst];
        let opcode = instruction.opcode;
        let folds = opcode.is_binary()
            || opcode.is_cast()
            || matches!(opcode, FNeg | ICmp | FCmp | GetElementPtr | InsertValue | ExtractValue);
        if let Some(known) = folds.then(|| self.facts.fold(inst)).flatten() {
            return Ok(self.becomes(inst, known));
        }
        Ok(match opcode {
            Alloca => self.alloca(inst)?,
            Call | Invoke | CallBr => self.call(inst)?,
            Phi => self.phi(inst),
            GetElementPtr => self.address(inst),
            ICmp => self.comparison(inst),
            Select => self.select(inst),
            Load | Store => self.access(inst),
            ExtractValue => self.member(inst),
            Br | Switch => self.branch(inst),
            Ret if !self.has_returned => {
                self.has_returned = true;
                Price::Free("the first return becomes a fall-through")
            }
            Unreachable => NO_CODE,
            Ret | Resume | CleanupRet | CatchRet | FCmp | FNeg => PLAIN,
            _ if opcode.is_binary() => self.arithmetic(inst),
            _ if opcode.is_cast() => self.cast(inst),
            _ => self.by_target(inst),
        })
    }

    pub fn target(&self) -> CostModel<'a> {
        CostModel::new(self.callee, Measure::SizeAndLatency)
    }

    pub fn becomes(&mut self, inst: Inst, known: Known) -> Price {
        self.facts.learn(inst, Fact::constant(known));
        Price::Free("folds to a constant")
    }

    /// Prices `inst` by the target's costs. An instruction that no rule understands may do anything with the pointers
    /// that it gets.
    pub fn by_target(&mut self, inst: Inst) -> Price {
        if self.target().of(inst) == 0 {
            return NO_CODE;
        }
        self.disable_promotion_of_operands(inst);
        PLAIN
    }

    fn disable_promotion_of_operands(&mut self, inst: Inst) {
        for &operand in self.callee.body[inst].operands.iter() {
            self.disable_promotion(operand, inst);
        }
    }

    /// Notes that the slot behind `pointer` must stay in memory, and charges the accesses that were free after all.
    fn disable_promotion(&mut self, pointer: Value, culprit: Inst) {
        let Some(saved) = self.facts.slot(pointer).and_then(|slot| self.slot_savings.remove(&slot)) else {
            return;
        };
        if saved != 0 {
            self.cost.add(
                Some(culprit),
                "keeps the caller's slot in memory, so earlier accesses count",
                saved,
            );
        }
        self.disable_load_elimination(culprit);
    }

    pub fn disable_load_elimination(&mut self, culprit: Inst) {
        if let Some((_, saved)) = self.loads.take().filter(|&(_, saved)| saved != 0) {
            self.cost.add(Some(culprit), "may write to memory, so earlier repeated loads count", saved);
        }
    }

    /// Prices a use of a stack slot of the caller. A simple use of a slot that becomes registers is free. Any other use
    /// keeps the slot in memory.
    fn use_of_slot(&mut self, inst: Inst, pointer: Value, is_simple: bool) -> Option<Price> {
        let saved = self.slot_savings.get_mut(&self.facts.slot(pointer)?)?;
        if is_simple {
            *saved += self.params.instruction_cost;
            return Some(Price::Free("the caller's stack slot will become registers"));
        }
        self.disable_promotion(pointer, inst);
        None
    }

    /// Notes that `inst` points into the same slot as `source`, at `offset`.
    pub fn derive_pointer(&mut self, inst: Inst, source: Value, offset: Option<Offset>) {
        let slot = self.facts.slot(source).filter(|slot| self.slot_savings.contains_key(slot));
        self.facts.learn(inst, Fact { constant: None, offset, slot });
    }

    fn alloca(&mut self, inst: Inst) -> Result<Price, Veto> {
        let f = self.callee;
        let Instruction { payload: Payload::Alloca { allocated, .. }, ref operands, flags, .. } = f[inst]
        else {
            return Ok(PLAIN);
        };
        let size = fixed_layout(f, allocated).map_or(0, TypeLayout::stride);
        let computed = self.facts.bits(operands[0]).filter(|_| self.facts.is_derived(operands[0]));
        let count = computed.map_or(1, |count| count.try_into().unwrap_or(u64::MAX));
        self.stack_bytes = self.stack_bytes.saturating_add(size.saturating_mul(count));
        let is_fixed = match computed {
            Some(_) => self.stack_bytes <= MOST_COMPUTED_STACK,
            None => {
                operands[0].is_const() && f.block_of(inst) == f.entry() && !flags.contains(Flags::INALLOCA)
            }
        };
        let reason = "the callee allocates stack as it runs, which a loop in the caller would pile up";
        if is_fixed { Ok(PLAIN) } else { Err(Veto { reason, blame: Some(inst) }) }
    }

    fn phi(&mut self, inst: Inst) -> Price {
        let f = self.callee;
        let is_live = |&(value, from): &(Value, Block)| {
            value != inst.into() && !self.is_edge_dead(from, f.block_of(inst))
        };
        let values: Vec<Value> = f[inst].incoming().filter(is_live).map(|(value, _)| value).collect();
        if let Some(known) = unanimous(values.iter().map(|&value| self.facts.constant(value))).flatten() {
            return self.becomes(inst, known);
        }
        let offset =
            |&value: &Value| self.facts.offset(value).filter(|_| self.facts.constant(value).is_none());
        if let Some(offset) = unanimous(values.iter().map(offset)).flatten()
            && f.module.types.is_pointer(f[inst].ty)
        {
            self.derive_pointer(inst, values[0], Some(offset));
        }
        NO_CODE
    }

    fn address(&mut self, inst: Inst) -> Price {
        let gep = &self.callee.body[inst];
        let base = gep.operands[0];
        let terms = self.facts.gep_terms(inst);
        if gep.operands[1..].iter().all(|&index| self.facts.constant(index).is_some()) {
            let step = terms.filter(|terms| terms.scales.is_empty() && gep.flags.contains(Flags::INBOUNDS));
            let moved = |(from, step): (Offset, i64)| Offset { bytes: from.bytes.wrapping_add(step), ..from };
            self.derive_pointer(inst, base, self.facts.offset(base).zip(step.map(|it| it.offset)).map(moved));
            return Price::Free("a constant offset becomes part of an address");
        }
        self.disable_promotion(base, inst);
        if terms.is_some_and(|terms| self.target().is_free_address(base, &terms)) { NO_CODE } else { PLAIN }
    }

    fn cast(&mut self, inst: Inst) -> Price {
        use Opcode::*;
        let f = self.callee;
        let cast = &self.callee.body[inst];
        let source = cast.operands[0];
        let width = |ty| f.module.scalar_width(f.module.types.scalar(ty));
        let from = width(f.type_of(source));
        let to = width(cast.ty);
        match cast.opcode {
            BitCast | PtrToInt | IntToPtr => {
                let keeps_offset = from == to || cast.opcode == IntToPtr && from < to;
                self.derive_pointer(inst, source, self.facts.offset(source).filter(|_| keeps_offset));
            }
            _ => self.disable_promotion(source, inst),
        }
        match cast.opcode {
            FpTrunc | FpExt | FpToSi | FpToUi | SiToFp | UiToFp => self.floating_point(cast.ty),
            _ if cast.opcode == BitCast || self.target().of(inst) == 0 => NO_CODE,
            _ => PLAIN,
        }
    }

    fn floating_point(&self, ty: Type) -> Price {
        match self.target().needs_float_library(ty) {
            true => Price::Stays("may become a library call", self.params.call_penalty),
            false => PLAIN,
        }
    }

    /// Returns the offsets of the two operands, if they count from the same pointer.
    fn offsets_from_one_base(&self, inst: Inst) -> Option<(i64, i64)> {
        let [left, right] = [0, 1].map(|index| self.facts.offset(self.callee[inst].operands[index]));
        left.zip(right)
            .filter(|(left, right)| left.base == right.base)
            .map(|(left, right)| (left.bytes, right.bytes))
    }

    fn arithmetic(&mut self, inst: Inst) -> Price {
        let types = &self.callee.module.types;
        let instruction = &self.callee.body[inst];
        if let (Opcode::Sub, Some((left, right)), Some(width @ ..=128)) =
            (instruction.opcode, self.offsets_from_one_base(inst), types.int_bits(instruction.ty))
        {
            return self
                .becomes(inst, Known::Datum(Datum::Bits(truncate(left.wrapping_sub(right) as u128, width))));
        }
        let [left, right] = [0, 1]
            .map(|index| instruction.operands[index])
            .map(|value| Operand { value, datum: self.facts.datum(value) });
        match simplify_binary(self.callee, instruction, left, right).map(|found| found.result) {
            Some(Simpler::Datum(datum)) => return self.becomes(inst, Known::Datum(datum)),
            Some(Simpler::Value(value)) if let Some(known) = Known::of(self.callee, value) => {
                return self.becomes(inst, known);
            }
            Some(_) => return Price::Free("gives an existing value"),
            None => self.disable_promotion_of_operands(inst),
        }
        if matches!(types[instruction.ty], TypeData::Float(_)) {
            self.floating_point(instruction.ty)
        } else {
            PLAIN
        }
    }

    fn comparison(&mut self, inst: Inst) -> Price {
        let f = self.callee;
        let Instruction { payload: Payload::ICmp(predicate), ref operands, .. } = f[inst] else {
            return PLAIN;
        };
        if let Some((left, right)) = self.offsets_from_one_base(inst) {
            let holds = predicate.holds((left as u64).into(), (right as u64).into(), 64);
            return self.becomes(inst, Known::bool(holds));
        }
        let pointer = operands[0];
        let is_with_null = f.module.types.is_pointer(f.type_of(pointer))
            && f.constant(operands[1]) == Some(&ConstantKind::Zero);
        if is_with_null && matches!(predicate, IntPredicate::Eq | IntPredicate::Ne) {
            let is_promised =
                |arg: Arg| self.site.caller.call_param_has(self.site.call, arg.position(), Attr::NonNull);
            if pointer.as_arg().is_some_and(is_promised) || self.facts.slot(pointer).is_some() {
                return self.becomes(inst, Known::bool(predicate == IntPredicate::Ne));
            }
            if f.users(inst).all(|user| f[user].metadata.has(MetadataKind::MAKE_IMPLICIT)) {
                return NO_CODE;
            }
        }
        self.use_of_slot(inst, pointer, is_with_null).unwrap_or(PLAIN)
    }

    fn select(&mut self, inst: Inst) -> Price {
        let f = self.callee;
        let &[condition, yes, no] = &f[inst].operands[..] else { return PLAIN };
        let chosen = self.facts.bits(condition).filter(|_| self.facts.is_derived(condition));
        let chosen = chosen.map(|bit| if bit == 0 { no } else { yes });
        let known = match chosen {
            Some(chosen) => Known::of(f, chosen),
            None => unanimous([yes, no].map(|arm| self.facts.constant(arm))).flatten(),
        };
        if let Some(known) = known {
            return self.becomes(inst, known);
        }
        let is_pointer = f.module.types.is_pointer(f[inst].ty);
        let offset = unanimous([yes, no].map(|arm| self.facts.offset(arm))).flatten().filter(|_| is_pointer);
        let Some(chosen) = chosen.or(offset.map(|_| yes)) else { return self.by_target(inst) };
        if let Some(offset) = self.facts.offset(chosen).filter(|_| is_pointer) {
            self.derive_pointer(inst, chosen, Some(offset));
        }
        Price::Free("the choice is known")
    }

    fn access(&mut self, inst: Inst) -> Price {
        let access = &self.callee.body[inst];
        let Some(pointer) = access.address() else { return PLAIN };
        if let Some(price) =
            self.use_of_slot(inst, pointer, !access.is_volatile() && access.ordering().is_none())
        {
            return price;
        }
        if access.opcode == Opcode::Store {
            self.disable_load_elimination(inst);
        } else if let Some((addresses, saved)) = &mut self.loads
            && !addresses.insert(pointer)
            && crate::analysis::is_unordered(access)
        {
            *saved += self.params.instruction_cost;
            return Price::Free("repeats an earlier load");
        }
        PLAIN
    }

    /// Prices an `extractvalue`. A member of an argument that the caller has just put together may be a constant.
    fn member(&mut self, inst: Inst) -> Price {
        let caller = self.site.caller;
        let extract = &self.callee.body[inst];
        let passed =
            extract.operands[0].as_arg().map(|arg| caller[self.site.call].arguments()[arg.position()]);
        let insertion = |value: Value| caller.definition(value).filter(|it| it.opcode == Opcode::InsertValue);
        let mut insertions =
            std::iter::successors(passed.and_then(insertion), |it| insertion(it.operands[0]))
                .take(caller.inst_capacity());
        let member = insertions.find(|it| it.payload == extract.payload).map(|it| it.operands[1]);
        member.and_then(|member| Known::of(caller, member)).map_or(NO_CODE, |known| self.becomes(inst, known))
    }

    fn branch(&mut self, inst: Inst) -> Price {
        let f = self.callee;
        let branch = &self.callee.body[inst];
        if branch.as_jump().is_some() || branch.metadata.has(MetadataKind::MAKE_IMPLICIT) {
            return NO_CODE;
        }
        if self.facts.bits(branch.operands[0]).is_some() {
            return Price::Free("its outcome is known");
        }
        if branch.opcode == Opcode::Br {
            return PLAIN;
        }
        let default = branch.blocks().next().expect("a switch has a default");
        let has_default = i64::from(f[f.first_non_phi(default)].opcode != Opcode::Unreachable);
        // Each case that is tested takes a comparison and a branch.
        let (why, instructions) = match self.target().switch_lowering(inst) {
            SwitchLowering::Table { entries } => ("becomes a jump table", entries + 2 + 2 * has_default),
            SwitchLowering::Comparisons(count @ ..=3) => {
                ("becomes a chain of comparisons", 2 * (count - 1 + has_default))
            }
            SwitchLowering::Comparisons(count) => ("becomes a binary search", 2 * (3 * count / 2 - 1)),
        };
        Price::Stays(why, instructions.saturating_mul(self.params.instruction_cost))
    }
}
