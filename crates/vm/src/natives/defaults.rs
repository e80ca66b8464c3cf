//! The default locale, charset and security providers, on which a `SAFE` rests once they are read, and the limits of the locale data.

use super::{FieldGuard, Table, reply, unsupported};
use crate::stop::Stop;

pub const NATIVES: Table = &[
    ("beanproof/Vm.relyOnDefaultCharset", |vm, _, _| {
        vm.rely_on("the default charset, and that of the standard streams, is UTF-8");
        reply(())
    }),
    ("beanproof/Vm.relyOnDefaultProviders", |vm, _, _| {
        vm.rely_on("the security providers are the JDK's own");
        reply(())
    }),
    // The models of the locale providers have no list of locales.
    ("sun/util/locale/provider/LocaleProviderAdapter.toLocaleArray", unsupported),
    ("sun/util/locale/provider/LocaleServiceProviderPool.getAvailableLocaleSet", unsupported),
    ("sun/util/locale/provider/LocaleServiceProviderPool.getAllAvailableLocales", unsupported),
    ("sun/util/locale/provider/LocaleServiceProviderPool.streamAllAvailableLocales", unsupported),
];

pub fn guard(class: &str, field: &str) -> Option<FieldGuard> {
    match (class, field) {
        ("java/util/Locale", "defaultLocale") => Some(|vm, _, _| {
            if &*vm.state.stack.top.method.info.name != "<clinit>" {
                vm.rely_on("the default locale is en_US");
            }
            Ok(None)
        }),
        ("sun/util/cldr/CLDRLocaleProviderAdapter", _) => {
            Some(|_, _, _| Err(Stop::unsupported("the tables of all locales and time zones")))
        }
        _ => None,
    }
}
