//! What annotations, Spring and the servlet API say about a method's callers.

use crate::{Catalog, Entry};
use beanproof_classes::{Annotation, Constant};

const SPRING_WEB: &str = "org/springframework/web/bind/annotation/";
const SERVLET_PACKAGES: [&str; 2] = ["javax/servlet/", "jakarta/servlet/"];

pub fn is_servlet_interface(catalog: &Catalog, class: &str) -> bool {
    SERVLET_PACKAGES.iter().any(|package| class.starts_with(package))
        && catalog.class(class).is_some_and(|class| class.has(beanproof_classes::Access::INTERFACE))
}

pub fn is_servlet(catalog: &Catalog, class: &str) -> bool {
    SERVLET_PACKAGES.iter().any(|package| catalog.is_subtype(class, &format!("{package}GenericServlet")))
}

/// Whether a container calls the method with a request.
pub fn is_handler(catalog: &Catalog, method: &Entry) -> bool {
    let is_mapping =
        |annotation: &Annotation| annotation.class.starts_with(SPRING_WEB) && annotation.class.ends_with("Mapping");
    let name = &*method.info().name;
    let serves = matches!(
        name,
        "service" | "doGet" | "doPost" | "doPut" | "doDelete" | "doPatch" | "doHead" | "doOptions" | "doTrace"
    );
    serves && is_servlet(catalog, method.class.name()) || method.remarks().annotations.iter().any(is_mapping)
}

/// Whether a container gives the field its value.
pub fn is_injected(annotations: &[Annotation]) -> bool {
    annotations.iter().any(|annotation| {
        matches!(annotation.simple_name(), "Autowired" | "EJB" | "Inject" | "PersistenceContext" | "Resource" | "Value")
    })
}

/// Whether a parameter may be null, or with `is_on_part` one of its elements.
pub fn allows_null(annotations: &[Annotation], is_on_part: bool) -> bool {
    annotations.iter().filter(|annotation| annotation.is_on_part == is_on_part).any(|annotation| {
        let element =
            |wanted: &str| annotation.elements.iter().find(|(name, _)| **name == *wanted).map(|(_, value)| value);
        let is_optional_request_part = annotation.class.starts_with(SPRING_WEB)
            && matches!(element("required"), Some(Some(Constant::Int(0))))
            && element("defaultValue").is_none();
        is_optional_request_part || matches!(annotation.simple_name(), "Nullable" | "NullableDecl" | "CheckForNull")
    })
}

/// Whether Spring always has a value for the parameter.
pub fn is_always_given(annotations: &[Annotation]) -> bool {
    annotations.iter().any(|annotation| annotation.class.starts_with(SPRING_WEB)) && !allows_null(annotations, false)
}
