use askpanel_core::Report;
use askpanel_core::json::decode;
use askpanel_core::limits::MAX_REQUEST_BYTES;
use askpanel_core::strings::Text;
use askpanel_ui::Locale;
use gloo_file::Blob;
use gloo_file::futures::{read_as_bytes, read_as_text};

/// The text of a file, as the browser decodes it.
pub async fn read(file: web_sys::File, locale: Locale) -> Result<String, Report> {
    let unreadable = |_| Report::error("", locale.say(Text::FileUnreadable));
    // One byte past the limit, so that a huge file is refused unread.
    let start = Blob::from(file).slice(0, MAX_REQUEST_BYTES as u64 + 1);
    let text = read_as_text(&start).await.map_err(unreadable)?;
    if start.size() <= MAX_REQUEST_BYTES as u64 && !text.contains(char::REPLACEMENT_CHARACTER) {
        return Ok(text);
    }
    // The browser hides bytes that are no text behind that character. The core says where they are.
    decode(&read_as_bytes(&start).await.map_err(unreadable)?).map(String::from)
}
