//! Generators that the program did not seed deliver arbitrary values. A seeded one runs its own code.

use super::{FieldGuard, Reply, Table, reply};
use crate::link::{Method, Origin};
use crate::machine::Machine;
use crate::state::{Role, Value};
use crate::stop::{Step, Stop};
use beanproof_lang::{Arith, Primitive};
use beanproof_term::{Const, Term};

const WHAT: &str = "a random number";
const SECURE: &str = "java/security/SecureRandom";

pub const NATIVES: Table = &[
    ("java/util/Random.<init>()V", construct),
    ("java/util/Random.setSeed", |vm, _, arguments| {
        vm.state.heap.get_mut(arguments[0].reference()?)?.role = Role::Plain;
        Ok(Reply::Decline)
    }),
    ("java/util/Random.next", next_bits),
    ("java/security/SecureRandom.next", next_bits),
    ("java/util/Random.nextDouble()D", fraction),
    ("java/util/Random.nextFloat()F", fraction),
    ("java/util/Random.nextGaussian()D", gaussian),
    ("java/util/Random.nextInt(I)I", bounded),
    ("java/util/concurrent/ThreadLocalRandom.nextInt()I", any),
    ("java/util/concurrent/ThreadLocalRandom.nextLong()J", any),
    ("java/util/concurrent/ThreadLocalRandom.nextSeed()J", any),
    ("jdk/internal/util/random/RandomSupport.boundedNextInt", bounded),
    ("jdk/internal/util/random/RandomSupport.boundedNextLong", bounded),
];

pub fn guard(class: &str, field: &str) -> Option<FieldGuard> {
    (class == SECURE && matches!(field, "provider" | "secureRandomSpi" | "algorithm" | "threadSafe"))
        .then_some(|_, _, _| Err(Stop::unsupported("the providers of SecureRandom")))
}

/// A subclass may override anything, so it runs on a seed from the clock.
fn construct(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let generator = vm.state.heap.get_mut(arguments[0].reference()?)?;
    if generator.class != method.class {
        return Ok(Reply::Decline);
    }
    generator.role = Role::Unseeded;
    vm.forward("java/util/Random.<init>(J)V", &[arguments[0], Value::Long(0)])
}

fn is_unseeded(vm: &Machine, generator: Value) -> Step<bool> {
    let generator = vm.state.heap.get(generator.reference()?)?;
    let class = generator.class;
    let is_never_seeded = class.extends(SECURE) || class.extends("java/util/concurrent/ThreadLocalRandom");
    Ok(matches!(generator.role, Role::Unseeded) || is_never_seeded && class.origin == Origin::Jdk)
}

fn result_type(method: &Method) -> Step<Primitive> {
    method.primitive_result.ok_or_else(|| Stop::bug(format!("{method} returns no number")))
}

fn any(vm: &mut Machine, method: &'static Method, _: &[Value]) -> Step<Reply> {
    reply(vm.world_value(result_type(method)?, WHAT))
}

fn next_bits(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    if !is_unseeded(vm, arguments[0])? {
        return Ok(Reply::Decline);
    }
    reply(vm.world_value(Primitive::Int, WHAT).arith(Arith::Ushr, Term::int(32).minus(arguments[1].term()?)))
}

/// Takes a bound, or an origin and a bound. The JDK's code would draw again and again until a number fits.
fn bounded(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let (primitive, bound) = (result_type(method)?, arguments[arguments.len() - 1].term()?);
    let origin = if let [_, origin, _] = arguments { origin.term()? } else { Term::integer(bound.sort(), 0) };
    if !is_unseeded(vm, arguments[0])? || !vm.decide(origin.less(bound)) {
        return Ok(Reply::Decline);
    }
    reply(vm.world_value_between(origin, bound.minus(Term::integer(bound.sort(), 1)), primitive, WHAT)?)
}

fn fraction(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    match result_type(method)? {
        Primitive::Float => real(vm, method, arguments[0], [0.0, 1_f32.next_down()].map(Const::Float)),
        _ => real(vm, method, arguments[0], [0.0, 1_f64.next_down()].map(Const::Double)),
    }
}

fn gaussian(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    real(vm, method, arguments[0], [f64::MIN, f64::MAX].map(Const::Double))
}

fn real(vm: &mut Machine, method: &'static Method, generator: Value, range: [Const; 2]) -> Step<Reply> {
    if !is_unseeded(vm, generator)? {
        return Ok(Reply::Decline);
    }
    let [lowest, highest] = range.map(Term::constant);
    reply(vm.world_value_between(lowest, highest, result_type(method)?, WHAT)?)
}
