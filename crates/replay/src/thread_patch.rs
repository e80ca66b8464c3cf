//! Patches `java.lang.Thread` so that the harness sees an uncaught exception before the program's own handler does.
//!
//! Every such exception goes through `dispatchUncaughtException`, whose one statement is
//! `getUncaughtExceptionHandler().uncaughtException(this, e)`. The second call is repointed to `Dispatch.java`.

use beanproof_classes::Jdk;
use std::io;

pub const THREAD: &str = "java/lang/Thread";

const POOL_COUNT_OFFSET: usize = 8;
const TARGET: [&str; 3] = [
    "beanproof/boot/Dispatch",
    "uncaughtException",
    "(Ljava/lang/Thread$UncaughtExceptionHandler;Ljava/lang/Thread;Ljava/lang/Throwable;)V",
];

/// Whether a class may install a handler or, as a thread group, be one. Each way to do so names one or the other.
pub fn may_handle_uncaught(class_file: &[u8]) -> bool {
    const NAME: &[u8] = b"ncaughtException";
    class_file.windows(NAME.len()).any(|window| window == NAME)
}

pub fn patched_thread(jdk: &Jdk) -> io::Result<Vec<u8>> {
    let original = jdk.resource("java.base", &format!("{THREAD}.class"));
    original
        .and_then(patch)
        .ok_or_else(|| io::Error::other("this JDK dispatches uncaught exceptions in an unknown way"))
}

fn patch(mut class: Vec<u8>) -> Option<Vec<u8>> {
    const INVOKESTATIC: u8 = 0xb8;
    const NOP: u8 = 0;
    let first = u16_at(&class, POOL_COUNT_OFFSET)?;
    let pool_end = pool_end(&class, first)?;
    // aload_0, invokevirtual, aload_0, aload_1, invokeinterface with three arguments, return
    let is_dispatch = |code: &[u8]| matches!(code, [0x2a, 0xb6, _, _, 0x2a, 0x2b, 0xb9, _, _, 3, 0, 0xb1, ..]);
    let [start] = (pool_end..class.len()).filter(|&at| is_dispatch(&class[at..])).collect::<Vec<_>>()[..] else {
        return None;
    };

    // Three Utf8 constants, then a Class, a NameAndType and a Methodref (JVMS 4.4).
    let index = |nth: u16| (first + nth).to_be_bytes();
    let mut added = Vec::new();
    for text in TARGET {
        added.extend([&[1][..], &(text.len() as u16).to_be_bytes(), text.as_bytes()].concat());
    }
    added.extend([&[7][..], &index(0), &[12], &index(1), &index(2), &[10], &index(3), &index(4)].concat());
    let [high, low] = index(5);
    class[start + 6..start + 11].copy_from_slice(&[INVOKESTATIC, high, low, NOP, NOP]);
    class[POOL_COUNT_OFFSET..POOL_COUNT_OFFSET + 2].copy_from_slice(&index(6));
    class.splice(pool_end..pool_end, added);
    Some(class)
}

fn pool_end(class: &[u8], count: u16) -> Option<usize> {
    let (mut at, mut index) = (POOL_COUNT_OFFSET + 2, 1);
    while index < count {
        let (size, slots) = match class.get(at)? {
            1 => (3 + usize::from(u16_at(class, at + 1)?), 1),
            5 | 6 => (9, 2),
            7 | 8 | 16 => (3, 1),
            15 => (4, 1),
            _ => (5, 1),
        };
        (at, index) = (at + size, index + slots);
    }
    Some(at)
}

fn u16_at(bytes: &[u8], at: usize) -> Option<u16> {
    bytes.get(at..)?.first_chunk().copied().map(u16::from_be_bytes)
}
