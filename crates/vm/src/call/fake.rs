//! Implements the servlet API's interfaces on top of `beanproof.Fake`.

use crate::link::{Assembler, Loader, reference_type};
use crate::stop::Step;
use beanproof_calls::{ANSWER, Catalog, Entry, HAS_ANSWER, is_servlet_interface};
use beanproof_classes::{Access, FieldType, Instruction, Name};
use beanproof_lang::Primitive;

const FAKE: &str = "beanproof/Fake";
const STRING: &str = "java/lang/String";
/// The methods for which the Servlet specification gives no case of null.
const NEVER_NULL: &str = "encodeRedirectURL encodeURL getContextPath getId getLocalAddr getLocalName getMethod getProtocol \
    getRemoteAddr getRemoteHost getRequestURI getScheme getServerName getServletName getServletPath";

/// The name of the class that implements `interface`.
pub fn class_for(loader: &mut Loader, catalog: &Catalog, interface: &Name) -> Step<Name> {
    let (mut wanted, mut next) = (vec![interface.clone()], 0);
    while let Some(interface) = wanted.get(next).and_then(|name| catalog.class(name)) {
        let methods = catalog.lineage(&interface).into_iter().filter(|class| class.has(Access::INTERFACE));
        let methods: Vec<_> =
            methods.flat_map(|class| class.methods()).filter(|method| !method.has(Access::STATIC)).collect();
        for result in methods.iter().filter_map(Entry::result) {
            if let FieldType::Reference(class) = result
                && is_servlet_interface(catalog, &class)
                && !wanted.contains(&class)
            {
                wanted.push(class);
            }
        }
        loader.subclass(FAKE, interface.name(), |sketch| {
            sketch.file.interfaces.push(interface.name().clone());
            for method in &methods {
                sketch.add_method(
                    Access::PUBLIC,
                    &method.info().name,
                    &method.info().descriptor,
                    body(catalog, interface.name(), method),
                );
            }
        })?;
        next += 1;
    }
    Ok(Loader::subclass_name(interface))
}

fn body(catalog: &Catalog, interface: &str, method: &Entry) -> Assembler {
    let name = &*method.info().name;
    let parameters = method.parameters();
    let mut code = Assembler::new(1 + parameters.iter().map(FieldType::slots).sum::<usize>());
    let question = format!("{}.{name}", interface.rsplit('/').next().unwrap_or(interface));
    let Some(result) = method.result() else {
        code.emit(Instruction::Load(0)).call(Instruction::InvokeVirtual, FAKE, "forget", "()V");
        return code.finish(None);
    };
    let kind = match &result {
        FieldType::Primitive(number @ (Primitive::Boolean | Primitive::Int | Primitive::Long)) => {
            Some(number.descriptor())
        }
        FieldType::Primitive(_) => None,
        FieldType::Reference(class) => match &**class {
            STRING => Some(if NEVER_NULL.split_whitespace().any(|listed| listed == name) { 'T' } else { 'N' }),
            "[Ljava/lang/String;" => Some('A'),
            "java/io/PrintWriter" => Some('W'),
            "java/io/BufferedReader" => Some('R'),
            _ => None,
        },
    };
    if let Some(kind) = kind {
        code.emit(Instruction::Load(0))
            .string(&format!("{ANSWER}{question}(%s)"))
            .string(&format!("{HAS_ANSWER}{question}(%s)"));
        if parameters.first() == Some(&reference_type(STRING)) {
            code.emit(Instruction::Load(1)).call_static(STRING, "valueOf", "(Ljava/lang/Object;)Ljava/lang/String;");
        } else {
            code.string("");
        }
        let descriptor = "(Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;C)Ljava/lang/Object;";
        code.emit(Instruction::Int(kind as i32)).call(Instruction::InvokeVirtual, FAKE, "answer", descriptor);
        code.adapt(&reference_type("java/lang/Object"), &result);
        return code.finish(Some(&result));
    }
    code.string(&format!("what {question} returns")).call_static(
        "beanproof/World",
        "leaveOpen",
        "(Ljava/lang/String;)V",
    );
    match &result {
        FieldType::Reference(class) if is_servlet_interface(catalog, class) => {
            code.on_class(Instruction::New, &Loader::subclass_name(class))
        }
        FieldType::Reference(_) => code.call_static("beanproof/Call", "triedNull", "()Ljava/lang/Object;"),
        FieldType::Primitive(_) => code.call_static("beanproof/Vm", "halt", "()V"),
    };
    code.finish(Some(&result))
}
