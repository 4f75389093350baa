//! Taking files in, and telling which of them were refused.

use askpanel_core::internal::{Attachment, Input, Message, Text};
use askpanel_core::kinds::AttachmentSpec;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::{Event, File};

use crate::browser::{files, focus};
use crate::state::Field;

#[derive(Clone, Copy)]
pub(super) struct Intake {
    field: Field,
    spec: StoredValue<AttachmentSpec>,
    /// Of the files that came last.
    pub(super) refusals: RwSignal<Vec<Message>>,
}

impl Intake {
    /// It hears of pastes and drops for as long as the current view lives.
    pub(super) fn new(field: Field, spec: &AttachmentSpec) -> Self {
        let intake = Self { field, spec: StoredValue::new(spec.clone()), refusals: RwSignal::default() };
        files::on_pasted_or_dropped(move |event| intake.is_meant_by(event), move |files| intake.add(files));
        intake
    }

    /// Anywhere in the panel will do. Of several fields it is the one that is pointed at, or else the first.
    fn is_meant_by(self, event: &Event) -> bool {
        let round = self.field.round();
        let (Some(root), Some(control)) =
            (focus::element_of(round.landmarks().root), focus::element_of(self.field.control()))
        else {
            return false;
        };
        let Some(aim) = files::aim_of(event, &root) else {
            return round.owns_page() && control.client_height() > 0;
        };
        match aim.closest(".ap-ask:has(.ap-dropzone)").ok().flatten() {
            Some(ask) => ask.contains(Some(&control)),
            None => control.client_height() > 0,
        }
    }

    pub(super) fn add(self, files: Vec<File>) {
        self.refusals.set(Vec::new());
        let most = self.spec.read_value().max;
        spawn_local(async move {
            // More than fit would replace each other where one is wanted, and be read in vain elsewhere.
            let is_too_many = files.len() > most;
            let mut refusals = Vec::new();
            for file in files.into_iter().take(most) {
                refusals.extend(self.attach(file).await.err());
            }
            refusals.extend(is_too_many.then(|| Text::FilesTooMany.with("max", most)));
            refusals.dedup();
            self.refusals.try_set(refusals);
        });
    }

    async fn attach(self, file: File) -> Result<(), Message> {
        let Some(spec) = self.spec.try_get_value() else { return Ok(()) };
        spec.check_size(&file.name(), file.size() as usize)?;
        let bytes = files::read(&file).await.ok_or(Text::FileUnreadable)?;
        self.field.attach(Attachment::new(&file.name(), &file.type_(), &bytes))
    }

    pub(super) fn remove(self, position: usize) {
        let mut files = self.field.with_input(|input| input.files().to_vec());
        if position < files.len() {
            files.remove(position);
        }
        self.refusals.set(Vec::new());
        self.field.set_input(Input::Files(files));
    }
}
