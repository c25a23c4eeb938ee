//! `host:css`: parsing. What a value means, and the cascade, are in the JavaScript beside this.

mod conditions;
mod selectors;
mod sheet;
mod syntax;

use rquickjs::convert::List;
use rquickjs::function::Func;
use rquickjs::{Ctx, Function, IntoJs, Object, Result, Value};

use crate::hosts::web::encoding::Text;
use selectors::Selectors;
use sheet::{Rule, Sheet, Tests};
use syntax::Declaration;

pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let binding = Object::new(ctx.clone())?;
    binding.set("parseSheets", Func::from(parse_sheets))?;
    binding.set("parseDeclarations", Func::from(parse_declarations))?;
    binding.set("holds", Func::from(holds))?;
    binding.set("isSelector", Func::from(is_selector))?;
    binding.set("namedColor", Func::from(named_color))?;
    Ok(binding)
}

fn parse_sheets<'js>(
    texts: Vec<Text>,
    media: Function<'js>,
    supports: Function<'js>,
) -> Result<Object<'js>> {
    let parsed = Object::new(media.ctx().clone())?;
    let mut sheet = Sheet::new(Tests { media, supports });
    texts.iter().try_for_each(|text| sheet.add(&text.0))?;
    parsed.set("rules", sheet.take_rules())?;
    let as_lists = |(name, frames): (String, sheet::Keyframes)| {
        List((name, Vec::from_iter(frames.into_iter().map(List))))
    };
    parsed.set("keyframes", Vec::from_iter(sheet.keyframes.into_iter().map(as_lists)))?;
    Ok(parsed)
}

fn parse_declarations(text: Text) -> Vec<Declaration> {
    sheet::declarations_among(&syntax::block(&text.0))
}

fn holds(condition: Text, test: Function) -> Result<Option<bool>> {
    conditions::holds(&condition.0, &test)
}

fn is_selector(text: Text) -> bool {
    Selectors::parse(&text.0, None).is_some()
}

fn named_color(name: Text) -> Option<Vec<u8>> {
    cssparser::color::parse_named_color(&name.0).ok().map(|rgb| <[u8; 3]>::from(rgb).into())
}

impl<'js> IntoJs<'js> for Declaration {
    fn into_js(self, ctx: &Ctx<'js>) -> Result<Value<'js>> {
        List((self.name, self.value, self.is_important)).into_js(ctx)
    }
}

impl<'js> IntoJs<'js> for Rule {
    fn into_js(self, ctx: &Ctx<'js>) -> Result<Value<'js>> {
        List((self.selector, self.layer, self.declarations)).into_js(ctx)
    }
}
