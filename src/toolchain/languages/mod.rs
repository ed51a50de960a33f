//! The languages, one file each.

mod c_family;
mod custom;
mod java;
mod python;
mod rust;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::error::Error;
use super::language::Language;
use crate::corpus::LanguageSpec;
use crate::text;

/// The teacher's own languages, which come first so that they can take over an extension, and the built-in ones.
pub(super) fn all(specs: &BTreeMap<String, LanguageSpec>) -> Result<Vec<Arc<dyn Language>>, Error> {
    let built_in: [Arc<dyn Language>; _] = [
        Arc::new(c_family::C),
        Arc::new(c_family::CPP),
        Arc::new(java::Java),
        Arc::new(python::Python),
        Arc::new(rust::Rust),
    ];
    let names = || built_in.iter().map(|language| language.name());
    let is_unknown = |(name, spec): &(&String, &LanguageSpec)| {
        spec.run.is_none() && !names().any(|known| known == *name)
    };
    if let Some((name, _)) = specs.iter().find(is_unknown) {
        let advice = match text::nearest(&name.replace("++", "pp"), names()) {
            Some(other) => format!("did you mean `{other}`?"),
            None => format!("those are {}.", names().collect::<Vec<_>>().join(", ")),
        };
        return Err(Error::NotBuiltIn { name: name.clone(), advice });
    }
    let own = specs.iter().filter(|(_, spec)| spec.run.is_some());
    let mut all: Vec<Arc<dyn Language>> =
        own.map(|(name, spec)| Arc::new(custom::Custom::new(name, spec)) as _).collect();
    all.extend(
        built_in
            .into_iter()
            .filter(|language| specs.get(language.name()).is_none_or(|spec| spec.run.is_none())),
    );
    Ok(all)
}
