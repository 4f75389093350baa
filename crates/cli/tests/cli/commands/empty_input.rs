//! What counts as nothing to ask.

use crate::support::Machine;

#[test]
fn an_empty_stdin_is_an_error_unless_it_is_said_to_be_a_patch() {
    let machine = Machine::new();
    for command in ["ask", "convert", "render"] {
        machine.askpanel(command).arg("-").run().assert_exit(1, "--dialect patch");
        assert_eq!(machine.askpanel(command).args("- --dialect patch").run().assert_code(0).stdout, "");
    }
}

#[test]
fn only_an_empty_patch_is_nothing_to_review() {
    let machine = Machine::new();
    for content in ["", "\u{feff}\r\n"] {
        for (file, flags, code) in [
            ("empty.json", "", 1),
            ("empty", "", 1),
            ("empty.patch", "", 0),
            ("EMPTY.DIFF", "", 0),
            ("empty", "--dialect patch", 0),
            ("-", "", 1),
            ("-", "--dialect patch", 0),
        ] {
            machine.write(file, content);
            for command in ["ask", "render", "convert"] {
                let finished = machine.askpanel(command).arg(file).args(flags).run();
                assert_eq!(finished.code, Some(code), "{command} {file} {flags}");
                finished.assert_exit(code, if code == 0 { "nothing to review" } else { "is empty" });
            }
        }
    }
}
