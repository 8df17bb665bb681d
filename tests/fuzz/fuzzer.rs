//! libFuzzer's way into the targets of `src/fuzzing.rs`. `npm run fuzz` builds and runs it.
#![cfg_attr(fuzzing, no_main)]

#[cfg(not(fuzzing))]
fn main() {
    eprintln!("run this with `npm run fuzz`");
}

#[cfg(fuzzing)]
mod fuzzer {
    use std::sync::LazyLock;

    use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
    use stepopt::fuzzing::{TARGETS, Target};

    static TARGET: LazyLock<Target> = LazyLock::new(|| {
        let name = std::env::var("FUZZ_TARGET").unwrap();
        TARGETS.iter().find(|(own, _)| *own == name).unwrap().1
    });

    fuzz_target!(|bytes: &[u8]| TARGET(bytes));

    // A changed byte seldom leaves IR that verifies. A moved line or another word of the same kind often does.
    fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
        let mut state = u64::from(seed);
        let mut below = |bound: usize| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 33) as usize % bound.max(1)
        };
        let (text, choice) = (data[..size].to_vec(), below(10));
        if choice < 3 || size < 8 {
            return fuzzer_mutate(data, size, most);
        } else if choice == 3 {
            data[1 + below(4)] = b'@' + below(32) as u8;
            return size;
        }
        let is_cut = |byte: &u8| if choice < 7 { *byte == b'\n' } else { b" \n,()".contains(byte) };
        let mut pieces: Vec<&[u8]> = text.split_inclusive(is_cut).collect();
        let (a, b) = (below(pieces.len()), below(pieces.len()));
        let changed;
        match choice {
            4 => _ = pieces.remove(a),
            5 => pieces.insert(a, pieces[b]),
            6 => {
                let near = (a + 1 + b % 4).min(pieces.len() - 1);
                pieces.swap(a, near);
            }
            _ => {
                let kind =
                    |word: &[u8]| (word[0].is_ascii_digit(), word[0].is_ascii_alphabetic(), word[0] == b'%');
                let nearby =
                    pieces.iter().cycle().skip(if b % 2 == 0 { b } else { a.saturating_sub(b % 40) });
                let other = nearby.copied().find(|it| kind(it) == kind(pieces[a])).unwrap();
                changed = [&other[..other.len() - 1], &pieces[a][pieces[a].len() - 1..]].concat();
                pieces[a] = &changed;
            }
        }
        let mutant = pieces.concat();
        let size = mutant.len().min(most);
        data[..size].copy_from_slice(&mutant[..size]);
        size
    });
}
