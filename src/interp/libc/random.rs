//! Models `rand`, with each system's own numbers. Those of Windows must also stay below its small `RAND_MAX`.

use std::collections::VecDeque;

use super::{Platform, Row};

/// The multiplier and the modulus of Park and Miller's "minimal standard" generator.
const MULTIPLIER: i64 = 16_807;
const MODULUS: i64 = 0x7fff_ffff;

pub fn named(name: &str) -> Option<Row> {
    Some(match name {
        "srand" => ("v:i", |it| {
            it.machine.library.generator = Some(Generator::new(it.platform(), it.number(0)? as u32));
            Ok(0)
        }),
        "rand" => ("i:", |it| {
            let platform = it.platform();
            let generator = it.machine.library.generator.get_or_insert_with(|| Generator::new(platform, 1));
            Ok(generator.next().into())
        }),
        _ => return None,
    })
}

pub enum Generator {
    /// Each number is the sum of those 3 and 31 before it. These are the last 31.
    Additive(VecDeque<u32>),
    Minimal(i64),
    Linear(u32),
}

impl Generator {
    fn new(platform: Platform, seed: u32) -> Self {
        match platform {
            Platform::Apple => Self::Minimal(if seed == 0 { 123_459_876 } else { seed.into() }),
            Platform::Windows => Self::Linear(seed),
            Platform::Gnu => {
                let first = i64::from(seed.max(1) as i32);
                let words =
                    std::iter::successors(Some(first), |it| Some((it * MULTIPLIER).rem_euclid(MODULUS)));
                let mut words: VecDeque<u32> = words.take(31).map(|word| word as u32).collect();
                words.rotate_left(3);
                let mut generator = Self::Additive(words);
                for _ in 0..310 {
                    generator.next();
                }
                generator
            }
        }
    }

    fn next(&mut self) -> u32 {
        match self {
            Self::Additive(words) => {
                let next = words[0].wrapping_add(words[words.len() - 3]);
                words.pop_front();
                words.push_back(next);
                next >> 1
            }
            Self::Minimal(state) => {
                *state = *state * MULTIPLIER % MODULUS;
                *state as u32
            }
            Self::Linear(state) => {
                *state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
                *state >> 16 & 0x7fff
            }
        }
    }
}
