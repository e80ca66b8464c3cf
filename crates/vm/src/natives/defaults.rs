//! The default locale and charset, on which a `SAFE` rests once they are read.

use super::{FieldGuard, Table, reply};

pub const NATIVES: Table = &[("beanproof/Vm.relyOnDefaultCharset", |vm, _, _| {
    vm.rely_on("the default charset, and that of the standard streams, is UTF-8");
    reply(())
})];

pub fn guard(class: &str, field: &str) -> Option<FieldGuard> {
    ((class, field) == ("java/util/Locale", "defaultLocale")).then_some(|vm, _, _| {
        if &*vm.state.stack.top.method.info.name != "<clinit>" {
            vm.rely_on("the default locale is en_US");
        }
        Ok(None)
    })
}
