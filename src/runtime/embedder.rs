//! What the shared code leaves to the runtime that is being modelled.

use rquickjs::function::{Opt, This};
use rquickjs::{Ctx, Function, Object, Result, Value};

use super::sources::Entry;
use crate::instrument::Goal;

/// Node or the browser, as the code below them sees it. `model` hands one in for each run.
pub trait Embedder {
    /// Tells the engine how to find the modules that a program imports.
    fn set_loader(&self, runtime: &rquickjs::Runtime);

    /// Defines the runtime's own globals, and runs its loop to the end.
    fn run(&self, ctx: &Ctx, entry: Entry) -> Result<()>;

    /// The natives that the library gets from `require('host:NAME')`.
    fn binding<'js>(&self, ctx: &Ctx<'js>, name: &str) -> Result<Object<'js>>;

    /// How a stack trace shows the file of this name.
    fn location(&self, ctx: &Ctx, name: &str, goal: Goal) -> String;

    /// The first argument of a call of the global function `api`, which must be a function.
    fn expect_callback<'js>(
        &self,
        api: &str,
        this: &This<Value<'js>>,
        argument: Opt<Value<'js>>,
    ) -> Result<Function<'js>>;

    /// Shows one of the runtime's own warnings. `print` does so on the console.
    fn warn(&self, ctx: &Ctx, message: &str, print: &dyn Fn() -> Result<()>) -> Result<()>;

    fn before_write(&self, _ctx: &Ctx, _text: &str) {}
}
