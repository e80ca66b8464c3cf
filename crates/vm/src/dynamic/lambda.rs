//! Lambdas and method references: a class for each call site, as `LambdaMetafactory` makes it.

use super::{malformed, parse};
use crate::link::{Assembler, Class, ClassSketch, Loader, Method, reference_type};
use crate::stop::Step;
use beanproof_classes::{
    Access, CallSite, Constant, FieldType, HandleKind, Instruction, MemberRef, MethodHandle, MethodType, Name,
};

const SERIALIZABLE: i32 = 1;
const HAS_MARKERS: i32 = 2;
const HAS_BRIDGES: i32 = 4;

/// The method that takes the captured values and returns the function object.
pub fn factory(
    loader: &mut Loader,
    host: &'static Class,
    site: &CallSite,
    signature: &MethodType,
) -> Step<&'static Method> {
    let (
        [Constant::MethodType(erased), Constant::MethodHandle(target), Constant::MethodType(exact), extras @ ..],
        Some(FieldType::Reference(interface)),
    ) = (&site.arguments[..], &signature.result)
    else {
        return Err(malformed(site));
    };
    // The lambda's class is exempt from access checks, so check here as its host.
    let is_private = loader.resolve_method(host, &target.member)?.has(Access::PRIVATE);
    if target.kind == HandleKind::InvokeSpecial && !is_private {
        return Err(malformed(site));
    }
    let (markers, bridges) = read_extras(extras).ok_or_else(|| malformed(site))?;

    let mut sketch = ClassSketch::new(loader.unique_name(&format!("{}$$Lambda", host.name)));
    sketch.file.interfaces = std::iter::once(interface.clone()).chain(markers).collect();
    let capture = |(index, captured): (usize, &FieldType)| {
        (
            sketch.add_field(Access::PRIVATE | Access::FINAL, &format!("arg${}", index + 1), &captured.descriptor()),
            captured.clone(),
        )
    };
    let captures: Vec<(MemberRef, FieldType)> = signature.parameters.iter().enumerate().map(capture).collect();
    let constructor = construct(&mut sketch, &captures, signature);
    sketch.add_method(
        Access::PRIVATE | Access::STATIC | Access::SYNTHETIC,
        "get$Lambda",
        &site.descriptor,
        constructor,
    );
    for descriptor in std::iter::once(erased).chain(&bridges) {
        let body = forward(site, &captures, &parse(descriptor)?, &parse(exact)?, target)?;
        sketch.add_method(Access::PUBLIC, &site.name, descriptor, body);
    }
    loader.define(sketch, Some(host))?.first_method()
}

/// The further interfaces and method descriptors that `altMetafactory` asks for.
fn read_extras(extras: &[Constant]) -> Option<(Vec<Name>, Vec<Name>)> {
    let mut extras = extras.iter();
    let flags = match extras.next() {
        Some(Constant::Int(flags)) => *flags,
        Some(_) => return None,
        None => 0,
    };
    let mut names = |flag| -> Option<Vec<Name>> {
        if flags & flag == 0 {
            return Some(Vec::new());
        }
        let Constant::Int(count) = extras.next()? else { return None };
        let name = |constant: &Constant| match constant {
            Constant::Class(name) | Constant::MethodType(name) => Some(name.clone()),
            _ => None,
        };
        (0..*count).map(|_| name(extras.next()?)).collect()
    };
    let (mut markers, bridges) = (names(HAS_MARKERS)?, names(HAS_BRIDGES)?);
    if flags & SERIALIZABLE != 0 {
        markers.push("java/io/Serializable".into());
    }
    Some((markers, bridges))
}

/// A lambda that captures nothing is one object for each call site.
fn construct(sketch: &mut ClassSketch, captures: &[(MemberRef, FieldType)], signature: &MethodType) -> Assembler {
    let mut code = Assembler::new(signature.parameter_slots());
    if captures.is_empty() {
        let only =
            sketch.add_field(Access::PRIVATE | Access::STATIC | Access::SYNTHETIC, "instance", "Ljava/lang/Object;");
        let exists = code.on_field(Instruction::GetStatic, &only).jump(Instruction::IfNonNull);
        code.on_class(Instruction::New, &sketch.file.name).on_field(Instruction::PutStatic, &only);
        code.land(exists);
        code.on_field(Instruction::GetStatic, &only);
    } else {
        code.on_class(Instruction::New, &sketch.file.name);
        let mut slot = 0;
        for (field, captured) in captures {
            code.emit(Instruction::Dup).load(slot, captured).on_field(Instruction::PutField, field);
            slot += captured.slots();
        }
    }
    code.finish(signature.result.as_ref())
}

/// The interface method: it has the type `declared`, casts its arguments to `exact`, and calls `target`.
fn forward(
    site: &CallSite,
    captures: &[(MemberRef, FieldType)],
    declared: &MethodType,
    exact: &MethodType,
    target: &MethodHandle,
) -> Step<Assembler> {
    let MethodType { mut parameters, mut result } = parse(&target.member.descriptor)?;
    let owner = reference_type(&target.member.class);
    let mut code = Assembler::new(1 + declared.parameter_slots());
    let invoke = match target.kind {
        HandleKind::InvokeStatic => Instruction::InvokeStatic,
        HandleKind::NewInvokeSpecial => {
            code.on_class(Instruction::New, &target.member.class).emit(Instruction::Dup);
            result = Some(owner);
            Instruction::InvokeSpecial
        }
        HandleKind::InvokeVirtual | HandleKind::InvokeInterface | HandleKind::InvokeSpecial => {
            parameters.insert(0, owner);
            Instruction::InvokeVirtual
        }
        _ => return Err(malformed(site)),
    };
    if parameters.len() != captures.len() + declared.parameters.len()
        || exact.parameters.len() != declared.parameters.len()
    {
        return Err(malformed(site));
    }
    for (field, _) in captures {
        code.emit(Instruction::Load(0)).on_field(Instruction::GetField, field);
    }
    let mut slot = 1;
    for ((given, exact), wanted) in declared.parameters.iter().zip(&exact.parameters).zip(&parameters[captures.len()..])
    {
        code.load(slot, given).adapt(given, exact).adapt(exact, wanted);
        slot += given.slots();
    }
    code.on_method(invoke, &target.member);
    match (&result, &declared.result) {
        (Some(returned), Some(wanted)) => _ = code.adapt(returned, wanted),
        (None, Some(_)) => return Err(malformed(site)),
        (_, None) => {}
    }
    Ok(code.finish(declared.result.as_ref()))
}
