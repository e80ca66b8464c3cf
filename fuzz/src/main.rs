//! One libFuzzer binary for all targets. `BEANPROOF_FUZZ` names the one to run.

#![no_main]

mod targets;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use std::sync::LazyLock;
use targets::{TARGETS, Target, input_file};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let chosen = std::env::var("BEANPROOF_FUZZ").unwrap_or_default();
    TARGETS.iter().find(|(name, _)| *name == chosen).expect("BEANPROOF_FUZZ names a target").1
});

fuzz_target!(|input: &[u8]| {
    TARGET(input);
});

// Most of libFuzzer's own mutations move bytes, which no length in a class file or jar survives.
fuzz_mutator!(|input: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let code = instruction_bytes(&input[..size]);
    match (random.u8(..8), random.choice(&code).zip(random.choice(&code))) {
        // The neighbour of an opcode is mostly the same operation on another type.
        (0..3, Some((&at, _))) => input[at] ^= random.u8(1..4),
        (3, Some((&at, &other))) => input[at] = input[other],
        (4, Some((&at, _))) => input[at] = random.u8(..),
        (5 | 6, _) if size > 0 => input[random.usize(..size)] ^= 1 << random.u8(..8),
        _ => return fuzzer_mutate(input, size, max_size),
    }
    size.min(max_size)
});

/// The offsets of what follows anything that looks like the start of a `Code` attribute.
fn instruction_bytes(input: &[u8]) -> Vec<usize> {
    let code = input.array_windows().zip(12..).filter_map(|(header, start)| {
        let &[0, 0, _, _, 0, 1..=255, 0, _, 0, 0, high, low] = header else { return None };
        let (attribute, length) = (u16::from_be_bytes([header[2], header[3]]), u16::from_be_bytes([high, low]));
        (length < attribute).then_some(start..input.len().min(start + usize::from(length)))
    });
    code.flatten().collect()
}
