//! Class files and jars, short of running them.

use super::{JDK, Scratch};
use beanproof_classes::{ClassFile, ClassPath, MethodType, Outline, Signature, Type, rewrite_assertions};

/// Every way to read a class, and to rewrite it.
pub fn class(input: &[u8]) -> Option<()> {
    let class = ClassFile::parse(input.to_vec()).ok()?;
    read_all(&class);
    let (with_assertions, redirected) = (rewrite_assertions(input, "Failed"), beanproof_world::redirected(&class));
    for rewritten in [with_assertions.ok().flatten(), redirected].into_iter().flatten() {
        read_all(&ClassFile::parse(rewritten).expect("a rewritten class parses"));
    }
    let scratch = Scratch::new();
    scratch.write(&format!("{}.class", class.name), input)?;
    let stubs = ["java.lang.String#length", "Main#get"].map(|stub| stub.parse().expect("it is a pattern"));
    let class_path = ClassPath::new(JDK.clone(), vec![scratch.folder()]).ok()?.with_marks(stubs.into());
    let (marked, _) = class_path.load(&class.name).ok()??;
    read_all(&marked);
    marked.methods.iter().enumerate().try_for_each(|(index, method)| match marked.code(index).ok()? {
        Some(code) => class_path.check_types(&marked, method, &code).ok(),
        None => Some(()),
    })
}

fn read_all(class: &ClassFile) {
    _ = (class.field_remarks(), class.method_remarks(), class.source_path(), class.assertion_lines());
    for (index, method) in class.methods.iter().enumerate() {
        _ = method.metadata.signature.as_deref().map(Signature::parse);
        _ = class.code(index).map(|code| code.as_ref().map(Outline::of));
    }
}

pub fn jar(input: &[u8]) -> Option<()> {
    let scratch = Scratch::new();
    let jar = scratch.write("lib.jar", input)?;
    let class_path = ClassPath::new(JDK.clone(), vec![jar.clone()]).ok()?;
    class_path.class_names(&jar).ok()?.iter().try_for_each(|name| class_path.load(name).ok().map(drop))
}

pub fn signature(input: &[u8]) -> Option<()> {
    let text = str::from_utf8(input).ok()?;
    _ = (Type::parse(text).map(|field| field.erased()), MethodType::parse(text));
    Signature::parse(text)?.types.iter().for_each(|parameter| _ = parameter.erased());
    Some(())
}
