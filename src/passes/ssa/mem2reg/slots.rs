//! Finds which stack slots can be promoted.

use crate::ir::*;
use crate::pass::words::{name, spelt};
use crate::trace::{Decision, Subject, Verdict};

#[derive(Clone, Copy)]
enum Obstacle {
    Volatile,
    OtherType,
    AddressUsed,
}

pub fn is_promotable(f: Function, slot: Inst) -> bool {
    f[slot].opcode == Opcode::Alloca && f.block_of(slot) == f.entry() && find_obstacle(f, slot).is_none()
}

pub(super) fn slot_type(f: Function, slot: Inst) -> Type {
    match f[slot].payload {
        Payload::Alloca { allocated, .. } => allocated,
        _ => unreachable!("a slot is an alloca"),
    }
}

fn find_obstacle(f: Function, slot: Inst) -> Option<(Obstacle, Inst)> {
    let obstacle = |user: Inst| {
        let instruction = &f[user];
        let accessed = match instruction.opcode {
            Opcode::Load => instruction.ty,
            Opcode::Store if instruction.operands[0] != slot.into() => f.type_of(instruction.operands[0]),
            _ if is_hint(f, user) || f.intrinsic(user) == Some(Intrinsic::FakeUse) => return None,
            _ if is_same_address(f, user) && f.users(user).all(|user| is_hint(f, user)) => return None,
            _ => return Some(Obstacle::AddressUsed),
        };
        if instruction.is_volatile() {
            return Some(Obstacle::Volatile);
        }
        (accessed != slot_type(f, slot)).then_some(Obstacle::OtherType)
    };
    f.users(slot).find_map(|user| Some((obstacle(user)?, user)))
}

/// Tells whether `user` is a hint. Lifetime markers and assumptions only describe a slot, and can go with it.
fn is_hint(f: Function, user: Inst) -> bool {
    matches!(f.intrinsic(user), Some(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd | Intrinsic::Assume))
}

fn is_same_address(f: Function, user: Inst) -> bool {
    match f[user].opcode {
        Opcode::BitCast | Opcode::AddrSpaceCast => true,
        Opcode::GetElementPtr => f[user].operands[1..].iter().all(|&index| f.int(index) == Some(0)),
        _ => false,
    }
}

pub(super) fn refusal(f: Function, slot: Inst) -> Decision {
    let found = find_obstacle(f, slot).filter(|_| f.block_of(slot) == f.entry());
    let (reason, why) = match found.map(|(obstacle, user)| (obstacle, spelt(f, user))) {
        None => {
            ("mem2reg.not-in-entry", "it is not in the entry block, so it may be allocated many times".into())
        }
        Some((Obstacle::Volatile, user)) => {
            ("mem2reg.volatile", format!("`{user}` is volatile, and must really happen"))
        }
        Some((Obstacle::OtherType, user)) => {
            ("mem2reg.other-type", format!("`{user}` treats it as another type"))
        }
        Some((Obstacle::AddressUsed, user)) => {
            ("mem2reg.address-used", format!("`{user}` uses its address, and a register has none"))
        }
    };
    let text = format!("{} stays in memory: {why}.", name(f, slot));
    Decision {
        blame: found.map(|(_, user)| user),
        ..Decision::new(Subject::Instruction(slot), Verdict::LeftAlone, reason, text)
    }
}
