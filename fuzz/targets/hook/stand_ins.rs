//! What takes the place of the command's servers and state folder.

pub mod person {
    use std::path::PathBuf;

    use askpanel_core::internal::{DecimalMark, Form, Request};
    use askpanel_core::{Answer, Report, Tier};
    use serde_json::Value;

    use crate::failure::Failure;

    pub struct Person {
        pub folder: PathBuf,
        pub declines: bool,
    }

    impl Person {
        pub fn ask_about_edit(
            &self,
            request: Result<Request, Report>,
        ) -> Result<(Request, Vec<Answer>), Failure> {
            self.ask(request)
        }

        pub fn disappoint(&self, _: String) {}

        pub fn ask(&self, request: Result<Request, Report>) -> Result<(Request, Vec<Answer>), Failure> {
            let request = request.map_err(|report| Failure::Invalid(String::new(), report))?;
            let answers = match self.declines {
                true => Form::new(request.set.clone(), DecimalMark::Point).decline_all(None, Tier::Url),
                false => askpanel_fuzz::exercise(&request),
            };
            Ok((request, answers))
        }

        pub fn reply_to(&self, request: Result<Request, Report>) -> Result<Value, Failure> {
            self.ask(request).map(|(request, answers)| request.reply(&answers))
        }
    }
}

pub mod input {
    use crate::failure::Failure;

    pub fn bytes(path: &std::path::Path) -> Result<Vec<u8>, Failure> {
        std::fs::read(path).map_err(Failure::because("read"))
    }
}

pub mod kept {
    pub mod versions {
        pub fn last(name: &str) -> Option<String> {
            Some(name.to_owned())
        }

        pub fn keep(_: &str, _: &str) {}
    }
}
