//! The options of a `tsconfig.json` that change what runs.

use oxc_transformer::{HelperLoaderMode, JsxRuntime, TransformOptions};
use serde::{Deserialize, Serialize};

use super::Survey;

/// Recordings keep these, so each field must have a default.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub is_strict: bool,
    pub has_legacy_decorators: bool,
    pub has_decorator_metadata: bool,
    /// Fields are assigned in the constructor, after its parameter properties.
    pub assigns_fields: bool,
    /// An import stays even if nothing uses it as a value.
    pub keeps_imports: bool,
    /// Whether JSX calls a function in scope. With `None`, it does if the file has one to call.
    pub is_jsx_classic: Option<bool>,
    pub jsx_factory: Option<String>,
    pub jsx_fragment: Option<String>,
    pub jsx_package: Option<String>,
}

impl Settings {
    pub(super) fn for_oxc(&self, survey: &Survey) -> TransformOptions {
        let mut options = TransformOptions::default();
        options.helper_loader.mode = HelperLoaderMode::External;
        options.decorator.legacy = self.has_legacy_decorators;
        options.decorator.emit_decorator_metadata = self.has_decorator_metadata;
        options.assumptions.set_public_class_fields = self.assigns_fields;
        options.typescript.remove_class_fields_without_initializer = self.assigns_fields;
        options.typescript.only_remove_type_imports = self.keeps_imports;

        let (jsx, typescript) = (&mut options.jsx, &mut options.typescript);
        jsx.display_name_plugin = false;
        jsx.throw_if_namespace = false;
        if self.is_jsx_classic.unwrap_or(survey.has_jsx_factory || self.jsx_factory.is_some()) {
            jsx.runtime = JsxRuntime::Classic;
            (jsx.pragma, jsx.pragma_frag) = (self.jsx_factory.clone(), self.jsx_fragment.clone());
            // An import of these is used, though the source never names it.
            if let Some(factory) = &self.jsx_factory {
                typescript.jsx_pragma = factory.clone().into();
            }
            if let Some(fragment) = &self.jsx_fragment {
                typescript.jsx_pragma_frag = fragment.clone().into();
            }
        } else {
            jsx.import_source = self.jsx_package.clone();
        }
        options
    }
}
