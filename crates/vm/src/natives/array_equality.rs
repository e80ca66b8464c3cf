//! `Arrays.equals`: one term for symbolic arrays of small integers, and a comparison that trials can learn from.

use super::{Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::{Array, Value};
use crate::stop::Step;
use crate::text::Text;

pub const NATIVES: Table = &[
    ("java/util/Arrays.equals([B[B)Z", equals),
    ("java/util/Arrays.equals([C[C)Z", equals),
    ("java/util/Arrays.equals([S[S)Z", equals),
    ("java/util/Arrays.equals([I[I)Z", equals),
    ("java/util/Arrays.equals([Ljava/lang/Object;[Ljava/lang/Object;)Z", |vm, _, arguments| {
        vm.note_string_arrays(arguments[0].reference()?, arguments[1].reference()?);
        Ok(Reply::Decline)
    }),
];

fn concrete(array: &Array) -> Option<Vec<i32>> {
    array.listed()?.iter().map(|cell| if let Value::Int(number) = cell { Some(number) } else { None }).collect()
}

fn equals(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let (one, other) = (arguments[0].reference()?, arguments[1].reference()?);
    if one == other || one.is_null() || other.is_null() {
        return reply(one == other);
    }
    let (one, other) = (vm.array(one)?, vm.array(other)?);
    if let (Some(one), Some(other)) = (concrete(one), concrete(other)) {
        vm.spend((one.len() + other.len()) as i64 / 4);
        vm.note_arrays(&one, &other);
        return reply(one == other);
    }
    let cells = |array: &Array| -> Step<Text> { Ok(Text { units: array.sequence()?, length: array.length.term()? }) };
    reply(cells(one)?.equals(cells(other)?))
}
