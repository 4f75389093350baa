//! Every text that a person sees in a panel. `{name}` stands for an argument, and `{line|lines}` for the
//! first word where the argument before it is 1, and else for the second.
//!
//! Translations and overrides name a row with a small first letter, as in `declineAll`. Those names
//! are public, so a row may be added but not renamed.

use std::fmt;

use serde_json::Value;

use crate::json::printable;

macro_rules! texts {
    ($($name:ident = $english:literal ,)+) => {
        /// A row of the table.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Text {
            $(#[doc = $english] $name,)+
        }

        const NAMES: &[&str] = &[$(stringify!($name)),+];
        const ENGLISH: &[&str] = &[$($english),+];
    };
}

texts! {
    // The panel
    Questions = "Questions",
    Progress = "{done} of {total} done",
    Submit = "Submit",
    Sending = "Sending…",
    DeclineAll = "Decline all",
    DeclineAllQuestion = "Decline every question?",
    Decline = "Decline",
    DeclineQuestion = "Decline this question?",
    DeclineFinal = "This cannot be taken back.",
    DeclineAllDetail = "What you entered will not be sent, apart from your notes.",
    DeclineAllYes = "Yes, decline",
    KeepEditing = "Keep editing",
    BlockedInvalid = "Check these answers",
    BlockedOpen = "These still need an answer",
    SendDeclined = "Send them as declined",
    AndMore = "and {count} more",
    Cancel = "Cancel",
    StepOf = "Question {number} of {total}",
    Review = "Review your answers",
    NotAnswered = "Not answered",
    Choose = "Choose",
    Toggle = "Toggle",
    AsksShown = "Questions added: {count}.",
    AsksHidden = "Questions that no longer apply: {count}.",
    UseSuggestions = "Use the suggestions ({count})",
    SuggestionsUsed = "Suggestions used: {count}.",

    // Any ask
    Optional = "Optional",
    Skip = "Skip",
    Later = "Later",
    AddNote = "Add note",
    Note = "Note",
    NotePlaceholder = "Anything the agent should know",
    Deferred = "Left for later",
    Declined = "Declined",
    Suggested = "Suggested",
    UseSuggestion = "Use",
    AnswerNeeded = "Answer this, or skip it.",
    AnswerRequired = "This needs an answer.",
    Unchecked = "Not checked here: {rules}",
    SourceClaimed = "Says it is from {source}",
    Enlarge = "Larger view: {label}",

    // Text
    TextCount = "{count} / {max}",
    TextTooLong = "Use at most {max} {character|characters}. This has {count}.",
    TextTooShort = "Use at least {min} {character|characters}. This has {count}.",
    TextPattern = "Use the expected format: {pattern}",
    PatternHelp = "This is not in the expected format. {help}",
    PatternUnmet = "This is not in the expected format.",
    PatternRule = "Show the exact rule",
    EmailLetter = "Before the @, an address cannot have “{letter}”. Use letters from a to z.",
    DomainInvalid = "“{domain}” is not a valid domain name.",
    TextFormat = "Write it like {example}",
    TextTooLongToMatch = "This is too long to check against the expected format. Shorten it.",
    TextOverLimit = "This is over the limit of 1 MiB. Shorten it.",
    ShowSecret = "Show what I typed",
    SecretHidden = "Hidden",
    JsonInvalid = "This is not valid JSON. Look at line {line}, column {column}.",
    ProposalHint = "This is a proposal. Edit it, or keep it.",
    ProposalKeep = "Keep this text",
    ProposalRestore = "Undo my changes",
    Edited = "Edited",
    Unchanged = "Unchanged",

    // Select and confirm
    ChooseAny = "Choose any.",
    ChooseExactly = "Choose {count}.",
    ChooseBetween = "Choose {min} to {max}.",
    ChooseAtLeast = "Choose at least {min}.",
    ChooseAtMost = "Choose up to {max}.",
    Chosen = "{count} chosen",
    NoneOfThese = "None of these",
    Filter = "Filter options",
    FilterCount = "{count} of {total} shown",
    FilterEmpty = "No option matches.",
    TypeSomething = "Type something.",
    TypedAnswer = "Your answer",
    TypeOrChoose = "Type your answer, or choose another option.",
    Preview = "Preview: {label}",
    NoPreview = "This option has no preview.",
    Yes = "Yes",
    No = "No",
    Consequence = "What will happen",

    // Code diff
    Accept = "Accept",
    Reject = "Reject",
    AcceptRest = "Accept remaining",
    RejectRest = "Reject remaining",
    HunkName = "{path}, change {number}",
    HunkNumber = "Change {number}",
    HunksDecided = "{done} of {total} decided",
    HunksUndecided = "Accept or reject every change. Undecided: {count}.",
    HunksSummary = "{accepted} accepted, {rejected} rejected",
    HunkUnchanged = "No difference",
    LineAdded = "Added:",
    LineRemoved = "Removed:",
    NoNewline = "No newline at end",
    OnlyWhitespace = "Whitespace only",
    OnlyLineEnds = "Line ends only",
    ShowUnchanged = "Show {count} unchanged {line|lines}",
    LineCounts = "Lines: {added} added, {removed} removed",
    Files = "{count} {file|files}",
    AcceptFile = "Accept file",
    RejectFile = "Reject file",
    RejectUndecided = "Reject them and send",
    NextUndecided = "Next undecided",
    Undo = "Undo",
    WrapLines = "Wrap lines",
    SideBySide = "Side by side",
    AddRemark = "Add remark",
    Remark = "Remark on this change",
    Next = "Next",
    Previous = "Previous",
    PatchQuestion = "Which of these changes do you accept?",
    Warning = "Warning",
    NoContext = "{path} has no context lines, so git apply may put a change in the wrong place; make the diff with -U3, or apply it with --unidiff-zero",
    NoPrefixes = "{path} has no a/ and b/ prefixes, so git apply may change another file; make the diff with --default-prefix, or apply it with -p0",
    NoBinaryContent = "{path} is binary, and without its content may not apply; make the diff with --binary",
    NoDeletedContent = "{path} is deleted, and without its content will not apply; make the diff without -D",
    DirtySubmodule = "{path} is a submodule with changes that no patch carries; commit them inside it",
    SharedPath = "several changes are to {path}, and one may not apply without another",
    LeftOutStaged = "staged changes are not shown, in {path}; to review them, run askpanel review --staged",
    LeftOutSubmodule = "changes inside the submodule {path} are not shown; to review them, name it as the path",
    LeftOutRepository = "the nested repository {path} is not shown; to review it, name it as the path",
    LeftOutWorktree = "changes in the worktree {path} are not shown; to review them, name it as the path",
    LeftOutLarge = "too large to show, and left out: {path}; name a smaller part as the path, or have git ignore it",
    InnerRepository = "these paths start in {path}, which has a git work tree of its own",
    AllDecided = "Every change is decided.",
    SendComments = "Reject the rest ({count}) and send",
    EditHunk = "Edit this change",
    YourVersion = "Your version. If you reject this change, it is sent only as a suggestion.",
    RestoreVersion = "Bring my changes back",
    Indent = "Indent",
    Leave = "Leave",
    SuggestedOnly = "Rejected, with this suggestion",
    TypeToComment = "Type to comment",
    PictureBefore = "Before",
    PictureAfter = "After",
    AcceptedBefore = "Accepted before, and unchanged",
    RejectedBefore = "Rejected before, and unchanged",
    UnchangedSince = "Accepted before and unchanged: {count} of {total}",
    ShowLines = "Show its lines",
    AcceptAgain = "Accept them again",
    ShowEverything = "Show everything",
    ShowAbove = "Show {count} {line|lines} above",
    ShowBelow = "Show {count} {line|lines} below",
    FilterFiles = "Filter by path",
    Search = "Search the changes",
    Found = "Found: {count}",
    Keys = "Keys",
    PickLines = "Move over the lines; with Shift, select",
    OtherSide = "Old or new side",
    Generated = "Generated",

    // Comments, on a diff or a document
    Comment = "Comment",
    Comments = "Comments ({count})",
    CommentDelete = "Delete this comment",
    CommentDeleted = "Comment deleted",
    EarlierComment = "Your earlier comment",
    ThreadOpen = "Open",
    ThreadChanged = "Changed since",
    ThreadAnswered = "Answered",
    ThreadElsewhere = "Not in this review",
    ThreadReply = "Reply",
    CommentOn = "Comment on line {lines}",
    CommentOnOld = "Comment on old line {lines}",

    // Markdown
    AlertNote = "Note",
    AlertTip = "Tip",
    AlertImportant = "Important",
    AlertCaution = "Caution",
    TaskDone = "Done",
    TaskOpen = "Not done",
    HiddenComment = "Hidden comment",
    Diagram = "Diagram",
    DiagramSource = "Source",
    BackToText = "Back to the text",
    // A document
    DocumentQuestion = "Do you approve this document?",
    DocumentHint = "Select words, or pick a paragraph, to comment.",
    Outline = "Outline",
    EditSource = "Edit",
    ShowChanges = "Changes ({count})",
    NextChange = "Next change",
    SectionChanged = "Changed",
    YourEdits = "Your edits ({count})",
    RevertEdit = "Revert this edit",
    EditReverted = "Edit reverted",
    OverallComment = "Anything to say about the whole",
    Approve = "Approve",
    AskForChanges = "Ask for changes",
    ApproveAsking = "Approve, and ask before edits",
    ApproveEdits = "Approve, and accept edits",
    ApproveAuto = "Approve, and use auto mode",
    Approved = "Approved",
    ChangesAsked = "Changes asked for",
    VerdictNeeded = "Approve it, or ask for changes.",

    // Number, rating and slider
    Increase = "Increase",
    Decrease = "Decrease",
    NumberBetween = "Enter a number from {min} to {max}.",
    NumberAtLeast = "Enter {min} or more.",
    NumberAtMost = "Enter {max} or less.",
    NumberInside = "Enter a number above {min} and below {max}.",
    NumberAbove = "Enter a number above {min}.",
    NumberBelow = "Enter a number below {max}.",
    NumberMultiple = "Enter a multiple of {step}.",
    NumberNotWhole = "Enter a whole number.",
    NumberUnreadable = "Enter a number, in digits.",
    NumberAmbiguous = "Do you mean {whole} or {decimal}? Type it that way.",
    NumberTooPrecise = "Use at most 15 digits, so that none is lost.",
    Rating = "{value} of {max}",
    SliderValue = "Exact value",
    SliderUnset = "Not set",
    SliderKeep = "Use {value}",

    // Date
    DateBetween = "Pick a date from {min} to {max}.",
    DateFrom = "Pick {min} or later.",
    DateUntil = "Pick {max} or earlier.",
    DateIncomplete = "Enter a real day, month and year.",
    DateTimeIncomplete = "Enter a real date and a time.",
    DateShortYear = "That is the year {year}. Enter all four digits of the year.",
    Clear = "Clear",
    TimeSkipped = "The clocks skip this time on that day. Pick another.",
    TimeZone = "Time zone: {zone}",

    // Rank
    RankHint = "Drag or use the arrows. First is highest.",
    RankKeep = "Keep this order",
    RankHandle = "Reorder {label}",
    RankKeys = "Move with the up and down arrow keys.",
    RankJump = "To move far, type the number of the place.",
    RankUp = "Move {label} up",
    RankDown = "Move {label} down",
    RankMoved = "{label} is now {position} of {total}.",

    // Colour
    ColorPicker = "Pick a custom colour",
    ColorCustom = "Custom colour",
    ColorUnreadable = "Enter a colour such as #0a84ff, teal or rgb(10 132 255).",

    // Matrix
    RowsOpen = "Answer every row. Still open: {count}.",
    FillRest = "Fill rest",
    FillRestWith = "Fill rest: {label}",

    // A list
    AddRow = "Add a row",
    RowNumber = "Row {number}",
    RowRemoved = "Row {number} was removed.",
    NoRows = "No rows",
    RowsAtLeast = "Fill in at least {min} {row|rows}.",
    RowsAtMost = "Use at most {max} {row|rows}.",
    FieldFault = "{place}: {fault}",
    FieldsUnfinished = "Correct the fields above.",
    FieldKind = "Kind",
    FieldKey = "Key",
    FieldValue = "Value",

    // Attachments
    FileDrop = "or drop or paste one here",
    FileBounds = "One file, up to {size}.",
    FilesBounds = "Up to {max} files, {size} each.",
    ImageFiles = "Images",
    AudioFiles = "Audio",
    VideoFiles = "Videos",
    TextFiles = "Text files",
    FileRemove = "Remove {name}",
    FileTooLarge = "“{name}” has {size}. Choose a file of up to {max}.",
    FileWrongType = "“{name}” is of another type. Choose one of: {types}",
    FilesTooMany = "Attach at most {max}. Remove one to add another.",
    FilesOverLimit = "With “{name}”, the form would be over the limit of 20 files and 10 MiB.",
    FileDropped = "“{name}” is no longer attached.",
    FileMissing = "“{name}” has no data. Attach it again.",

    // A tool's call
    CallQuestion = "Run {tool} as shown?",
    CallReason = "Why not? You may leave this empty.",
    Respond = "Answer in its place",
    Responded = "Answered in its place",
    ResponseNeeded = "Write what the agent is to get as the tool’s result.",
    CallWords = "Why you deny it, or your answer in its place",
    AllowRest = "Allow the rest",
    DenyRest = "Deny the rest",
    ArgumentMissing = "The tool needs this, and the call does not have it.",
    ArgumentUnknown = "The tool takes no such argument. Leave it out.",
    ArgumentWrong = "The call has {value} here, which breaks the rule {rule}",
    ArgumentRemove = "Leave out",
    ArgumentRemoved = "Left out of the call",
    RulesTooMany = "This has too many rules to check, so it cannot be approved.",
    KeyTwice = "A key is there twice. Give it once.",
    ItemTwice = "Two rows are the same. Give each once.",
    RuleBroken = "This breaks the rule {rule}",
    RuleBrokenAt = "{path} breaks the rule {rule}",

    // A permission
    PermissionCommand = "Run this command?",
    PermissionChanges = "Make these changes?",
    InFolder = "In {folder}",
    GoToEnd = "Go to the end",
    Allow = "Allow",
    AlwaysAllow = "Always allow",
    Deny = "Deny",
    Allowed = "Allowed",
    AlwaysAllowed = "Always allowed",
    Denied = "Denied",
    DenyReason = "If you deny it, you can say why",
    ReasonNeedsDeny = "Words go only with Deny. To allow it, empty this box.",
    GrantsIntro = "After “Always allow”, the agent no longer asks about:",
    GrantFolder = "Access to {folder}",
    GrantEdits = "Any edit to a file",
    ScopeSession = "for this session",
    ScopeProcess = "until the agent is restarted",
    ScopeProject = "in this project",
    ScopeShared = "in this project, for all who share its settings",
    ScopeUser = "in all of your projects",

    // Delivery
    Sent = "Sent",
    SentDetail = "Your answers were received.",
    SentDeclined = "You declined to answer.",
    SentEmpty = "Nothing was filled in.",
    ReceiptAwaited = "Waiting to hear what came of it.",
    ReceiptDone = "Done",
    ReceiptFailed = "Not done",
    ReceiptMissing = "Whoever asked stopped before saying what came of your answers.",
    CopyTitle = "Your answers are ready",
    CopyDetail = "Copy them, and paste them to whoever asked.",
    CopyJson = "Copy JSON",
    Copied = "Copied",
    CopyByHand = "The clipboard is not available. The text is selected: copy it by hand.",
    Download = "Download",
    EditAnswers = "Edit answers",
    AnswersJson = "Answers JSON",
    NotSent = "Not sent",
    NotConfirmed = "Not confirmed",
    MayHaveArrived = "Your answers may have arrived. Retry is safe.",
    EarlierMayHaveArrived = "Your earlier attempt may have arrived.",
    NoLongerOpen = "No longer open",
    Withdrawn = "Withdrawn",
    AskerStopped = "Whoever asked has stopped waiting.",
    AnsweredInTerminal = "This was answered in the terminal.",
    CutOff = "This was cut off before it was complete.",
    PassedOver = "The chat went on, and this was not answered.",
    OtherAnswers = "Already answered",
    EntriesUnsent = "What you entered here was not sent, and is in this box. The list below shows what was delivered.",
    Close = "Close",
    AnswersKept = "Your answers are still here.",
    Retry = "Retry",
    Refused = "The answers were not accepted",
    ClosedExpired = "This link has expired.",
    ClosedUsed = "This link was already used.",
    ClosedUnknown = "This link has expired or was already used.",
    FailedNetwork = "The server could not be reached. It may have stopped, or you may be offline.",
    FailedTimeout = "The server did not answer within {seconds} {second|seconds}.",
    FailedStatus = "The server answered with error {status}.",
    FailedWebPage = "The server answered with a web page, not a confirmation.",
    FailedRedirect = "The server redirected to another address. You may need to sign in again.",
    FailedReason = "The reason given: {reason}",

    // Drafts
    DraftUnsaved = "This browser cannot save a draft. A reload would lose what you enter.",
    FilesUnsaved = "This browser has no room to keep the files. After a reload, attach them again.",
    DraftResumed = "Your unfinished answers from last time are back.",
    DraftCleared = "Your earlier answers were cleared.",
    StartOver = "Start over",

    // The inbox
    Inbox = "Inbox",
    InboxEmpty = "Nothing is waiting for you.",
    InboxAnswered = "Answered",
    InboxOffline = "The inbox cannot be reached. Trying again…",
    InboxUnopened = "That has ended, or could not be opened.",
    InboxNotify = "Notify me",
    InboxNext = "Next waiting",
    InboxPast = "Earlier",
    InboxUnpaired = "This browser is not paired with the inbox. For a new link, run “askpanel pair” on your computer.",
    KindQuestion = "Question",
    KindPermission = "Permission",
    KindPlan = "Plan",
    KindReview = "Review",
    KindTurnEnded = "Finished its turn",
    KindInTerminal = "Waits in its terminal",
    AskerGone = "Its agent has stopped",
    AskerGoneDetail = "The agent that asked this has stopped, and may never get your answer.",
    HandBack = "Answer in the terminal",

    // In a chat
    Loading = "Loading the questions…",
    Elsewhere = "These questions are answered elsewhere.",
    AlreadyAnswered = "These questions were answered.",
    Cancelled = "These questions were withdrawn.",
    RoundOver = "These questions are no longer open.",
    NoWayBack = "This chat gives the panel no way to send them. Copy them, and paste them into the chat.",
    CopyIfStuck = "If the assistant does not go on, copy them into the chat.",
    EnterSends = "If they are waiting in the chat box, press Enter.",
    Untold = "The assistant has not been told",
    UntoldDetail = "Your answers were received, but the chat did not take the message about them. Empty the chat box and retry, or copy them into the chat.",
    StillArriving = "More is on its way…",
    MoreWays = "Add a note, or skip",
    Details = "Details",
    FullScreen = "Full screen",

    // A page without a usable request
    BadRequest = "These questions cannot be shown",
    BadRequestDetail = "The request has problems. Pass this list to whoever sent it.",
    WelcomeTitle = "Open a set of questions",
    WelcomeDetail = "Paste an AskSet, or drop a JSON file here. It stays on this device.",
    RequestJson = "Request JSON",
    Open = "Open",
    ChooseFile = "Choose a file",
    TryExample = "Try an example",
    FileUnreadable = "The file could not be read.",
}

impl Text {
    /// The argument with which a text that has one gives this English sentence.
    pub(crate) fn argument_in(self, sentence: &str) -> Option<&str> {
        let (start, rest) = ENGLISH[self as usize].split_once('{')?;
        sentence.strip_prefix(start)?.strip_suffix(rest.split_once('}')?.1)
    }

    /// This text with a first argument.
    pub fn with(self, name: &'static str, value: impl ToString) -> Message {
        Message::from(self).with(name, value)
    }
}

/// A text with its arguments. It displays in English, safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// The row of the table.
    pub text: Text,
    arguments: Vec<(&'static str, String)>,
}

impl Message {
    /// Adds an argument, or replaces it.
    pub fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.arguments.insert(0, (name, value.to_string()));
        self
    }

    /// Has each argument with Latin letters run in its own direction, so that "5 MiB" stays so among Arabic words.
    pub fn isolate_arguments(&mut self) {
        for (_, value) in &mut self.arguments {
            if value.bytes().any(|byte| byte.is_ascii_alphabetic()) {
                *value = format!("\u{2068}{value}\u{2069}");
            }
        }
    }

    /// Words a range with the text for both bounds, for the lower alone, or for the upper alone.
    pub(crate) fn bounds(
        min: Option<String>,
        max: Option<String>,
        [both, lower, upper]: [Text; 3],
    ) -> Option<Self> {
        match (min, max) {
            (Some(min), Some(max)) => Some(both.with("min", min).with("max", max)),
            (Some(min), None) => Some(lower.with("min", min)),
            (None, max) => Some(upper.with("max", max?)),
        }
    }
}

impl From<Text> for Message {
    fn from(text: Text) -> Self {
        Self { text, arguments: Vec::new() }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&Strings::default().format(self)))
    }
}

/// The table in one language. The default is English.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Strings(Vec<Option<String>>);

impl Strings {
    /// Takes texts by name from two JSON objects. An override beats the translation, which beats English.
    pub fn new(translation: &Value, overrides: &Value) -> Self {
        let text = |name: &str| {
            // Whoever has reworded "Decline all", and not its form for one ask, means their words for both.
            let for_all = match name {
                "decline" => "declineAll",
                "declineQuestion" => "declineAllQuestion",
                name => name,
            };
            [&overrides[name], &overrides[for_all], &translation[name]].into_iter().find_map(Value::as_str)
        };
        Self(Self::english().map(|(name, _)| text(&name).map(str::to_owned)).collect())
    }

    /// Every row's public name, and its English text.
    pub fn english() -> impl Iterator<Item = (String, &'static str)> {
        NAMES.iter().map(|name| name[..1].to_ascii_lowercase() + &name[1..]).zip(ENGLISH.iter().copied())
    }

    /// The message in words. Braces inside an argument stay as they are.
    pub fn format(&self, message: &Message) -> String {
        let row = message.text as usize;
        let mut pieces = self.0.get(row).and_then(Option::as_deref).unwrap_or(ENGLISH[row]).split('{');
        let mut words = pieces.next().unwrap_or_default().to_owned();
        let mut last_argument = None;
        for piece in pieces {
            let filled = piece.split_once('}').and_then(|(name, rest)| {
                if let Some((one, many)) = name.split_once('|') {
                    return Some([if last_argument? == "1" { one } else { many }, rest]);
                }
                last_argument = Some(message.arguments.iter().find(|(known, _)| *known == name)?.1.as_str());
                Some([last_argument?, rest])
            });
            words.extend(filled.unwrap_or(["{", piece]));
        }
        words
    }
}
