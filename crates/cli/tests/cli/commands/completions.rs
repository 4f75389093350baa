use crate::support::Machine;

#[test]
fn bash_completes_a_command_a_flag_and_an_agent() {
    let machine = Machine::new();
    let script = machine.askpanel("completions bash").run().stdout
        + r#"COMP_WORDS=(askpanel "$@"); COMP_CWORD=$#; _askpanel askpanel "${@: -1}" ""; echo "${COMPREPLY[*]}""#;
    for (typed, completion) in [("rev", "review"), ("ask --ex", "--exit-status"), ("setup ge", "gemini")] {
        let bash = machine.program("bash").args("-s --").args(typed).stdin(script.as_str());
        assert_eq!(bash.run().stdout.trim(), completion);
    }
}
