//! Predicts how the target lowers switches and floating point, and whether it can run another function's code.

use rustc_hash::FxHashSet;

use super::{CostModel, Target};
use crate::ir::*;

const LEAST_TABLE_CASES: i64 = 4;

pub enum SwitchLowering {
    Table {
        entries: i64,
    },
    /// This many cases, or groups of cases, must be told apart by comparisons.
    Comparisons(i64),
}

impl CostModel<'_> {
    pub fn switch_lowering(self, switch: Inst) -> SwitchLowering {
        let f = self.f;
        let count = f[switch].cases().count() as i64;
        let values = f[switch].cases().filter_map(|(value, _)| f.signed_int(value));
        let span = values.clone().min().zip(values.max()).filter(|_| self.target != Target::Generic);
        let Some(entries) =
            span.and_then(|(least, greatest)| i64::try_from(greatest.abs_diff(least)).ok()?.checked_add(1))
        else {
            return SwitchLowering::Comparisons(count);
        };
        // Cases that fit in a word are found by one bit test for each target.
        let targets = f[switch].cases().map(|(_, target)| target).collect::<FxHashSet<_>>().len();
        let is_worth_bit_tests = matches!((targets, count), (1, 3..) | (2, 5..) | (3, 6..));
        if is_worth_bit_tests && entries as u64 <= f.module.data_layout.pointer_bits(0) {
            return SwitchLowering::Comparisons(1);
        }
        let least_percent = if f.has_attr(Attr::OptSize) || f.has_attr(Attr::MinSize) { 40 } else { 10 };
        let fits_table = count >= LEAST_TABLE_CASES
            && count * 100 >= entries.saturating_mul(least_percent)
            && f.string_attr("no-jump-tables") != Some(b"true");
        if fits_table { SwitchLowering::Table { entries } } else { SwitchLowering::Comparisons(count) }
    }

    /// Tells whether floating-point work with a result of type `ty` has no register to happen in.
    pub fn needs_float_library(self, ty: Type) -> bool {
        let is_soft = self.f.string_attr("use-soft-float") == Some(b"true");
        let has_register = match self.f.module.types[ty] {
            TypeData::Int { bits } => matches!(bits, 8 | 16 | 32 | 64),
            TypeData::Float(kind) => {
                !is_soft && !matches!(kind, FloatKind::BFloat | FloatKind::Fp128 | FloatKind::PpcFp128)
            }
            _ => !is_soft && self.f.module.layout_of(ty).is_some_and(|layout| layout.bits == 128),
        };
        self.target != Target::Generic && !has_register
    }

    /// Tells whether this function may use every instruction that `other` may.
    pub fn can_run_code_of(self, other: Function) -> bool {
        let [own, needed] = [self.f, other].map(|f| f.string_attr("target-features").unwrap_or_default());
        if self.target == Target::Generic {
            return own == needed && self.f.string_attr("target-cpu") == other.string_attr("target-cpu");
        }
        let features = |list| <[u8]>::split(list, |&byte| byte == b',');
        let is_baseline = |feature: &[u8]| {
            ["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]
                .iter()
                .any(|it| it.as_bytes() == feature)
        };
        features(needed)
            .filter(|feature| feature.starts_with(b"+") && !is_baseline(feature))
            .all(|feature| features(own).any(|it| it == feature))
    }
}
