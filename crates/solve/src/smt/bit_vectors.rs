//! Java's integer operators on SMT bit-vectors.

use beanproof_lang::{Arith, Primitive};
use beanproof_term::{Node, Sort, Term, Unary};

use super::script::Script;

pub fn literal(value: i64, bits: u32) -> String {
    if bits == 32 { format!("#x{:08x}", value as u32) } else { format!("#x{value:016x}") }
}

pub fn operation(script: &Script, term: Term) -> String {
    match term.node() {
        Node::Arith(op, a, b) => arith(op, &script.name(a), &script.name(b), term.sort()),
        Node::Unary(Unary::Convert(Primitive::Long), a) => format!("((_ sign_extend 32) {})", script.name(a)),
        Node::Unary(Unary::Convert(to), a) => {
            let (kept, extend) = (to.bytes() * 8, if to == Primitive::Char { "zero_extend" } else { "sign_extend" });
            format!("((_ {extend} {}) ((_ extract {} 0) {}))", 32 - kept, kept - 1, script.name(a))
        }
        node => unreachable!("{node:?} is no integer operator"),
    }
}

/// `a op b`, where `a` has sort `sort`, and a shift distance has 32 bits.
pub fn arith(op: Arith, a: &str, b: &str, sort: Sort) -> String {
    let bits = sort.bits();
    let shift = |operator| {
        let used = bits.ilog2();
        format!("({operator} {a} ((_ zero_extend {}) ((_ extract {} 0) {b})))", bits - used, used - 1)
    };
    let operator = match op {
        Arith::Add => "bvadd",
        Arith::Sub => "bvsub",
        Arith::Mul => "bvmul",
        Arith::Div => return format!("(ite (= {b} {zero}) {zero} (bvsdiv {a} {b}))", zero = literal(0, bits)),
        Arith::Rem => "bvsrem",
        Arith::Shl => return shift("bvshl"),
        Arith::Shr => return shift("bvashr"),
        Arith::Ushr => return shift("bvlshr"),
        Arith::And => "bvand",
        Arith::Or => "bvor",
        Arith::Xor => "bvxor",
    };
    format!("({operator} {a} {b})")
}
