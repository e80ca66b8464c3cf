//! What a user can do about each reason for `UNKNOWN`.

use beanproof_contract::ReasonCode::{self, *};

pub fn advice(code: ReasonCode) -> &'static str {
    match code {
        NoTrace => "make the program start under `java -ea`; check --main, --class-path and --java-home",
        Linkage => "add the missing library with --class-path, or compile against the classes that are there",
        StackOverflow => "bound the depth of the recursion with Verifier.assume, or move it out of the try block",
        StackOverflowViolation => "bound the depth of the recursion with Verifier.assume",
        OutOfMemory => "bound the size of the allocation with Verifier.assume, or move it out of the try block",
        ContextLoss => "narrow the inputs that reach this place with Verifier.assume",
        ReferenceSemanticChange => "compare with equals, unless the identity of these objects is the point",
        OutsideWorld => "take the value from a Verifier.nondet call instead",
        Threads => "call the thread's code directly, to verify it apart from the scheduling",
        Unsupported => "replace this call by a stub that returns Verifier.nondet values",
        UnsupportedProperty => "use --property valid-assert or --property no-runtime-exception",
        Divergence => "report this as a bug in beanproof, with the program and the JDK version",
        Unconfirmed => "try the inputs on a JVM yourself, or raise --timeout if the replay was cut off",
        Solver => "raise --timeout or narrow the inputs with Verifier.assume; if Z3 died, check that it runs",
        NoProof => "bound the loop or recursion with Verifier.assume, so that its paths can be listed",
        Bounded => "if that bound is too narrow, check a method that builds the larger values itself",
        MutableState => "if no caller can cause this, make the fields final or test their values before they are used",
        Unbuildable => "add a class that implements the type, or a public constructor or factory, or use --stub",
        Timeout => "raise --timeout, or bound loops, recursion and sizes with Verifier.assume",
        MemoryLimit => "raise --memory, or lower --jobs",
        InternalError => "report this as a bug in beanproof, with the program and this message",
    }
}

/// A user of `check` writes no harness, and so has no use for `Verifier`.
pub fn advice_for_method(code: ReasonCode) -> &'static str {
    match code {
        NoTrace => "make the class initialize under `java -ea`; check --class-path, or use --stub",
        StackOverflow | StackOverflowViolation => "refuse arguments on which the recursion goes deep",
        OutOfMemory => "refuse arguments that ask for a huge allocation, or move it out of the try block",
        OutsideWorld | Unsupported | ContextLoss => "use --stub for this call, or for a method that makes it",
        Threads => "check the thread's code as a method of its own",
        Solver => "raise --timeout; if Z3 died, check that it runs",
        NoProof | Timeout => "raise --timeout for these methods, or use --stub for a costly one that they call",
        _ => advice(code),
    }
}
