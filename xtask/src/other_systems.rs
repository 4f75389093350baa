//! The tests in `tests/platforms`, which run what `dist all` has built for other systems.

use anyhow::Result;

use crate::node::{Packages, node_modules};
use crate::python::Python;
use crate::shell::{command, run_to_stdout, say};
use crate::{binary, dist, programs};

/// Playwright gets the arguments.
pub fn test(arguments: &[&str]) -> Result<()> {
    node_modules(Packages::All)?;
    dist::all()?;
    let mut test = command("npx playwright test --config tests/platforms");
    test.envs(programs::WINE.environment()?).envs(programs::QEMU.environment()?);
    test.env("CHROMIUM", programs::chromium()?)
        .env("POWERSHELL", programs::from_conda("powershell", "powershell")?.join("pwsh"));
    // LIEF reads the programs that cannot be run here.
    test.envs(Python::with("platforms", &[binary::ZIG, "lief==1.0.0"])?.environment());
    say("Running the tests of the other platforms");
    run_to_stdout(test.args(arguments))
}
