//! Taking files in, and telling which of them were refused.

use askpanel_core::form::Input;
use askpanel_core::kinds::{AttachmentSpec, Kind};
use askpanel_core::strings::{Message, Text};
use askpanel_core::values::Attachment;
use askpanel_ui::browser::{files, focus};
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::{Event, File};

use crate::state::Field;

#[derive(Clone, Copy)]
pub(super) struct Intake {
    field: Field,
    spec: StoredValue<AttachmentSpec>,
    /// Of the files that came last.
    pub(super) refusals: RwSignal<Vec<Message>>,
    /// The file that was last removed or replaced, and the files as they were before that.
    pub(super) dropped: RwSignal<Option<(String, Vec<Attachment>)>>,
}

impl Intake {
    /// It hears of pastes and drops for as long as the current view lives.
    pub(super) fn new(field: Field, spec: &AttachmentSpec) -> Self {
        let intake = Self {
            field,
            spec: StoredValue::new(spec.clone()),
            refusals: RwSignal::default(),
            dropped: RwSignal::default(),
        };
        files::on_pasted_or_dropped(move |event| intake.is_meant_by(event), move |files| intake.add(files));
        intake
    }

    /// Anywhere in the panel will do. Of several fields it is the one that is pointed at, or else the fittest.
    fn is_meant_by(self, event: &Event) -> bool {
        let round = self.field.round();
        let (Some(root), Some(control)) =
            (focus::element_of(round.landmarks().root), focus::element_of(self.field.control()))
        else {
            return false;
        };
        let Some(aim) = files::aim_of(event, &root) else {
            return round.owns_page() && self.is_fittest_for(event);
        };
        match aim.closest(".ap-ask:has(.ap-dropzone)").ok().flatten() {
            Some(ask) => ask.contains(Some(&control)),
            None => self.is_fittest_for(event),
        }
    }

    /// The first field in view that takes such files and has room, or else one that takes them.
    fn is_fittest_for(self, event: &Event) -> bool {
        let round = self.field.round();
        let kinds = Vec::from_iter(
            files::of_event(event).iter().map(|file| Attachment::new(&file.name(), &file.type_(), &[])),
        );
        let unfitness = |position: usize| {
            let field = round.field_at(position);
            let attached = field.with_input(|input| input.files().len());
            let lacks = field.with_ask(|ask| match &ask.kind {
                Kind::Attachment(spec) => {
                    Some((!kinds.iter().all(|file| spec.accepts(file)), attached >= spec.max))
                }
                _ => None,
            })?;
            (focus::element_of(field.control())?.client_height() > 0).then_some((lacks, position))
        };
        untrack(|| (0..round.ask_count()).filter_map(unfitness).min())
            .is_some_and(|(_, position)| position == self.field.position())
    }

    fn files(self) -> Vec<Attachment> {
        untrack(|| self.field.with_input(|input| input.files().to_vec()))
    }

    fn offer_undo(self, before: Vec<Attachment>) {
        let now = self.files();
        let name = before.iter().find(|file| !now.contains(file)).map(|file| file.name.clone());
        self.dropped.set(name.map(|name| (name, before)));
    }

    pub(super) fn undo(self) {
        if let Some((_, before)) = self.dropped.write().take() {
            self.field.set_input(Input::Files(before));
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
        let Some(before) = self.spec.try_read_value().map(|_| self.files()) else { return Ok(()) };
        self.field
            .attach(Attachment::new(&file.name(), &file.type_(), &bytes))
            .map(|()| self.offer_undo(before))
    }

    pub(super) fn remove(self, position: usize) {
        let (before, mut files) = (self.files(), self.files());
        if position < files.len() {
            files.remove(position);
        }
        self.refusals.set(Vec::new());
        self.field.set_input(Input::Files(files));
        self.offer_undo(before);
    }
}
